/* Floor plans side by side. */
#include "plans.h"
#include "generators/export.h"

enum { ROOMS, CAVERN, STAR, COMB, SPIRAL };

static const param params[] = {
    {"count", WB_PARAM_INTEGER, "256", "plans", .most = WB_MAX_DECOMPOSE_POINTS / 8.0},
    {"vertices", WB_PARAM_INTEGER, "64", "of each; rounded down to a multiple of 4", 8,
     .most = WB_MAX_PLAN_POINTS},
    {"outline", WB_PARAM_CHOICE, "rooms", "rooms have right angles, and a cavern is rooms shaken",
     .choices = WB_CHOICES("rooms", "cavern", "star", "comb", "spiral")},
    {"wall_points", WB_PARAM_INTEGER, "0", "further points along each wall", .most = 1000},
    {"turned", WB_PARAM_REAL, "0", "the share of plans that are turned", .most = 1},
    EXPORT_PARAMS,
    SEED_PARAM,
    {0},
};

/* Cells that are joined, without holes. */
typedef struct footprint {
    uint8_t *cells;
    ptrdiff_t side;
} footprint;

/* How many corners a cell would add, or -1 if it would close a gap or touch at a point. */
static int corners_added(const footprint *f, ptrdiff_t cell) {
    const ptrdiff_t s = f->side;
    const ptrdiff_t ring[] = {1, s + 1, s, s - 1, -1, -s - 1, -s, -s + 1, 1};
    int runs = 0;
    int added = 0;
    for (int i = 0; i < 8; i++)
        runs += f->cells[cell + ring[i + 1]] > f->cells[cell + ring[i]];
    for (int i = 0; i < 8; i += 2)
        added +=
            (f->cells[cell + ring[i]] ^ f->cells[cell + ring[i + 1]] ^ f->cells[cell + ring[i + 2]])
                ? -1
                : 1;
    return runs == 1 ? added : -1;
}

/* Adds random cells until the footprint has so many corners. Returns its first cell. */
static ptrdiff_t grow(const footprint *f, size_t corners, random_stream *stream) {
    g_autoptr(GArray) taken = g_array_new(FALSE, FALSE, sizeof(ptrdiff_t));
    ptrdiff_t first = f->side / 2 * (f->side + 1);
    g_array_append_val(taken, first);
    f->cells[first] = 1;
    for (int left = (int)corners - 4; left > 0;) {
        const ptrdiff_t steps[] = {1, -1, f->side, -f->side};
        ptrdiff_t cell = g_array_index(taken, ptrdiff_t, random_below(stream, taken->len));
        cell += steps[random_below(stream, 4)];
        if (f->cells[cell] || MIN(cell % f->side, cell / f->side) == 0 ||
            MAX(cell % f->side, cell / f->side) == f->side - 1)
            continue;
        const int added = corners_added(f, cell);
        if (added < 0 || added > left)
            continue;
        f->cells[cell] = 1;
        g_array_append_val(taken, cell);
        first = MIN(first, cell);
        left -= added;
    }
    return first;
}

/* Rows and columns are 4 to 12 wide. A cavern's corners move by under 2. */
static void rooms(wb_point2 *points, size_t count, bool is_shaken, random_stream *stream) {
    const ptrdiff_t side = 3 * (ptrdiff_t)sqrt((double)count) + 8;
    g_autofree uint8_t *cells = g_malloc0_n((size_t)side, (size_t)side);
    g_autofree double *lines = g_new(double, 2 * (size_t)side);
    for (size_t i = 0; i < 2 * (size_t)side; i++)
        lines[i] = (double)(8 * (i >> 1) + random_below(stream, 5));
    /* A grid point is named by the cell of which it is the lower left corner. */
    const ptrdiff_t steps[] = {1, side, -1, -side};
    const ptrdiff_t ahead_left[] = {0, -1, -side - 1, -side};
    ptrdiff_t at = grow(&(footprint){cells, side}, count, stream);
    for (size_t made = 0, heading = 3; made < count; at += steps[heading]) {
        size_t turn = 0; /* in quarters, to the left */
        if (!cells[at + ahead_left[heading]])
            turn = 1;
        else if (cells[at + ahead_left[(heading + 3) % 4]])
            turn = 3;
        heading = (heading + turn) % 4;
        const double shake = is_shaken ? 3.9 : 0;
        const double x = lines[2 * (at % side)] + shake * random_even(stream);
        points[made] = (wb_point2){x, lines[2 * (at / side) + 1] + shake * random_even(stream)};
        made += turn != 0;
    }
}

static void star(wb_point2 *points, size_t count, random_stream *stream) {
    for (size_t i = 0; i < count; i++) {
        const wb_point2 way =
            direction_at(((double)i + 0.5 + 0.8 * random_even(stream)) / (double)count);
        const double radius = 70 + 60 * random_even(stream);
        points[i] = (wb_point2){way.x * radius, way.y * radius};
    }
}

static void comb(wb_point2 *points, size_t count, random_stream *stream) {
    for (size_t i = 0; i < count; i += 2) {
        const double y =
            i == 0 ? 0 : (double)(i / 2 % 2 * count + 4 + random_below(stream, count / 2));
        const size_t left = i ? count - i - 2 : 0;
        points[i] = (wb_point2){i ? 2 * (double)(left + 2) : 0, y};
        points[i + 1] = (wb_point2){2 * (double)(i ? left : count - 2), y};
    }
}

/* One wall winds outwards, and the other comes back inside it. */
static void spiral(wb_point2 *points, size_t count, random_stream *stream) {
    for (size_t i = 0; i < count / 2; i++) {
        const wb_point2 way = direction_at((double)(i % 12) / 12);
        const double radius = 16 + (double)i + random_even(stream);
        points[i] = (wb_point2){way.x * radius, way.y * radius};
        points[count - 1 - i] = (wb_point2){way.x * (radius - 7), way.y * (radius - 7)};
    }
}

/* Spreads the corners out, from the last, to make room for the points between them. */
static void add_wall_points(wb_point2 *points, size_t corners, size_t per_wall,
                            random_stream *stream) {
    wb_point2 to = points[0];
    for (size_t i = corners; per_wall && i-- > 0;) {
        const wb_point2 from = points[i];
        for (size_t k = 0; k <= per_wall; k++) {
            const double share =
                k ? ((double)k + 0.9 * random_even(stream)) / (double)(per_wall + 1) : 0;
            points[i * (per_wall + 1) + k] =
                (wb_point2){from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)};
        }
        to = from;
    }
}

static void turn(wb_point2 *points, size_t count, random_stream *stream) {
    const wb_point2 way = direction_at(random_even(stream) + 0.5);
    for (wb_point2 *p = points; p < points + count; p++)
        *p = (wb_point2){p->x * way.x - p->y * way.y, p->x * way.y + p->y * way.x};
}

static void draw_outline(int outline, wb_point2 *points, size_t count, random_stream *stream) {
    if (outline == STAR)
        star(points, count, stream);
    else if (outline == COMB)
        comb(points, count, stream);
    else if (outline == SPIRAL)
        spiral(points, count, stream);
    else
        rooms(points, count, outline == CAVERN, stream);
}

static bool generate(const json_t *values, bundle *world, GError **error) {
    const size_t count = (size_t)json_integer_at(values, "count");
    const size_t corners = (size_t)json_integer_at(values, "vertices") / 4 * 4;
    const size_t per_wall = (size_t)json_integer_at(values, "wall_points");
    const size_t size = corners * (per_wall + 1);
    if (size > WB_MAX_PLAN_POINTS)
        return fail(error, "with its wall points a plan is past the limit of %u",
                    WB_MAX_PLAN_POINTS);
    const int outline = param_choice(params, values, "outline");
    if (count * size > WB_MAX_DECOMPOSE_POINTS)
        return fail(error, "count times vertices is past the limit of %u", WB_MAX_DECOMPOSE_POINTS);
    if (!bundle_add(world, count * size, 1, sizeof(wb_point2), error) ||
        !bundle_add(world, count, 1, sizeof(uint32_t), error))
        return false;
    wb_point2 *all = world->arrays[PLANS_POINTS].data;
    random_stream stream = random_from(values);
    wb_box box = {{INFINITY, INFINITY, 0}, {-INFINITY, -INFINITY, 0}};
    for (size_t plan = 0; plan < count; plan++) {
        draw_outline(outline, all + plan * size, corners, &stream);
        add_wall_points(all + plan * size, corners, per_wall, &stream);
        if (is_among_share(plan, json_number_at(values, "turned")))
            turn(all + plan * size, size, &stream);
        ((uint32_t *)world->arrays[PLANS_ENDS].data)[plan] = (uint32_t)((plan + 1) * size);
    }
    for (size_t i = 0; i < count * size; i++)
        box = wb_box_with(box, (wb_point3){all[i].x, all[i].y, 0});
    const export_settings exported = export_settings_from(values);
    const double pitch = ceil(wb_size_of(wb_minus(box.high, box.low))) + 4;
    for (size_t i = 0; i < count * size; i++) {
        const wb_point2 spot = place_in_batch(i / size);
        const wb_point3 saved = exported_point(
            exported, (wb_point3){all[i].x + spot.x * pitch, all[i].y + spot.y * pitch, 0});
        all[i] = (wb_point2){saved.x, saved.y};
    }
    return true;
}

const world_source plans_generator = {"plans", "concave floor plans", &plans_kind, params,
                                      true,    .generate = generate};
