/* The generated traces. Each step toggles some tiles, and a later one toggles them back. */
#include "generators/generator.h"
#include "traces/trace.h"

constexpr int SMALLEST_DRAWN_SIDE = 8;
constexpr int MOST_CHANGES = 1 << 27;

typedef struct trace_builder {
    trace *t;
    random_stream stream;
    const wb_cell *doors;
    size_t door_count;
    uint32_t passages; /* the open rows of a serpentine or a ring */
} trace_builder;

static bool is_open(const trace *t, uint32_t x, uint32_t y) {
    return x < t->width && y < t->height && t->open[(size_t)y * t->width + x];
}

static void toggle(trace *t, wb_cell tile) {
    trace_set(t, tile, !is_open(t, tile.x, tile.y));
}

static uint32_t below(trace_builder *b, size_t bound) {
    return (uint32_t)random_below(&b->stream, bound);
}

static wb_cell any_tile(trace_builder *b) {
    const uint32_t x = below(b, b->t->width);
    return (wb_cell){x, below(b, b->t->height)};
}

static void toggle_any(trace_builder *b) {
    toggle(b->t, any_tile(b));
}

static void toggle_door(trace_builder *b) {
    toggle(b->t, b->doors[below(b, b->door_count)]);
}

/* Clears the walls of a disc, and drops debris on an eighth of its floor. */
static void explode(trace_builder *b) {
    const wb_cell centre = any_tile(b);
    const int radius = 2 + (int)below(b, 5);
    for (int dy = -radius; dy <= radius; dy++) {
        for (int dx = -radius; dx <= radius; dx++) {
            const wb_cell tile = {centre.x + (uint32_t)dx, centre.y + (uint32_t)dy};
            if (dx * dx + dy * dy <= radius * radius && tile.x < b->t->width &&
                tile.y < b->t->height && (!is_open(b->t, tile.x, tile.y) || below(b, 8) == 0))
                toggle(b->t, tile);
        }
    }
}

/* The door between two halves. It is just off the middle, where no kernel's blocks are likely to
 * end. */
static wb_cell bridge_of(size_t width, size_t height) {
    return (wb_cell){(uint32_t)(width * 49 / 100), (uint32_t)(height * 49 / 100)};
}

static void toggle_bridge(trace_builder *b) {
    toggle(b->t, bridge_of(b->t->width, b->t->height));
}

static void cut_passage(trace_builder *b) {
    const uint32_t x = 3 + below(b, b->t->width - 4);
    toggle(b->t, (wb_cell){x, 2 * below(b, b->passages)});
}

static uint32_t draw_halves(array *cells) {
    const wb_cell door = bridge_of(cells->columns, cells->rows);
    memset(cells->data, 1, array_bytes(cells));
    for (size_t y = 0; y < cells->rows; y++)
        grid_row(cells, y)[door.x] = y == door.y;
    return 0;
}

/* Returns the number of passages, which is even, so that both ends of the whole are on the left. */
static uint32_t draw_serpentine(array *cells) {
    const size_t passages = (cells->rows + 1) / 4 * 2;
    fill_with_serpentine(cells, false, 2, passages);
    return (uint32_t)passages;
}

static uint32_t draw_ring(array *cells) {
    const uint32_t passages = draw_serpentine(cells);
    const size_t last = 2 * ((size_t)passages - 1);
    for (size_t y = 0; y <= last; y++)
        memset(grid_row(cells, y), 1, y == 0 || y == last ? 2 : 1);
    return passages;
}

/* One of TRACE_NAMES. A step is *pending* until a later one has undone it. */
typedef struct trace_kind {
    const char *name;
    size_t usual_steps;
    size_t tiles_per_pending; /* tiles of the grid for each pending step; 0 allows just one */
    void (*step)(trace_builder *);
    uint32_t (*draw)(array *cells); /* replaces the grid, and counts its passages; may be NULL */
} trace_kind;

static const trace_kind trace_kinds[] = {
    {"random", 16384, 1024, toggle_any, nullptr},
    {"doors", 16384, 1024, toggle_door, nullptr},
    {"explosions", 1024, 32768, explode, nullptr},
    {"bridge", 64, 0, toggle_bridge, draw_halves},
    {"ring", 64, 0, cut_passage, draw_ring},
    {"serpentine", 64, 0, cut_passage, draw_serpentine},
};

/* For a world that names no doors: tiles with floor on two opposite sides and wall on the others.
 */
static GArray *find_gaps(const trace *t) {
    GArray *gaps = g_array_new(FALSE, FALSE, sizeof(wb_cell));
    for (uint32_t y = 0; y < t->height; y++) {
        for (uint32_t x = 0; x < t->width; x++) {
            const int across = is_open(t, x - 1, y) + is_open(t, x + 1, y);
            const int down = is_open(t, x, y - 1) + is_open(t, x, y + 1);
            if (abs(across - down) == 2)
                g_array_append_vals(gaps, &(wb_cell){x, y}, 1);
        }
    }
    return gaps;
}

static void undo_step(trace *t, size_t step) {
    const uint32_t *ends = &g_array_index(t->step_ends, uint32_t, 0);
    for (uint32_t i = step ? ends[step - 1] : 0; i < ends[step]; i++)
        toggle(t, g_array_index(t->changes, wb_blocker_change, i).tile);
}

static bool fill(trace_builder *b, const trace_kind *kind, size_t steps, GError **error) {
    trace *t = b->t;
    const size_t tiles = (size_t)t->width * t->height;
    const size_t most_pending =
        kind->tiles_per_pending ? MAX(4, tiles / kind->tiles_per_pending) : 1;
    const size_t rounds = (steps + 1) / 2;
    g_autofree uint32_t *made = g_new0(uint32_t, rounds);
    for (size_t done = 0, undone = 0; done + undone < steps;) {
        if (done < rounds && done - undone < most_pending) {
            made[done++] = t->step_ends->len;
            kind->step(b);
        } else {
            undo_step(t, made[undone++]);
        }
        trace_end_step(t);
        if (t->changes->len > MOST_CHANGES)
            return fail(error, "a trace changes at most %d tiles in all", MOST_CHANGES);
    }
    return true;
}

bool trace_generate(trace *t, const char *name, array *cells, const array *doors, size_t steps,
                    uint64_t seed, GError **error) {
    const trace_kind *kind = trace_kinds;
    while (!g_str_equal(kind->name, name))
        kind++;
    if (kind->draw && MIN(cells->rows, cells->columns) < SMALLEST_DRAWN_SIDE)
        return fail(error, "trace=%s needs a grid of at least %dx%d", name, SMALLEST_DRAWN_SIDE,
                    SMALLEST_DRAWN_SIDE);
    trace_builder b = {t, {seed}, doors->data, doors->rows, kind->draw ? kind->draw(cells) : 0};
    trace_start(t, cells);
    g_autoptr(GArray) gaps = nullptr;
    if (kind->step == toggle_door && doors->rows == 0) {
        gaps = find_gaps(t);
        if (gaps->len == 0)
            return fail(error, "trace=doors needs a world with doors, or gaps in its walls");
        b.doors = (void *)gaps->data;
        b.door_count = gaps->len;
    }
    return array_bytes(cells) == 0 || fill(&b, kind, steps ? steps : kind->usual_steps, error);
}
