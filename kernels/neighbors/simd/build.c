/* A counting sort. Many units are first scattered into *bands*, which are ranges of keys, so that
 * each band's sort stays in the cache, and threads can share the bands. Both steps are stable, so a
 * cell's units are in the order of their ids whatever the threads. */
#include "neighbors/simd/sorted.h"

/* The fewest units that are sorted in bands. With few bands, units in a row often count into the
 * same one, and wait for each other. */
constexpr int BANDED_FROM = 24000;
constexpr int UNITS_PER_BAND = 128;
constexpr int MOST_BANDS = 512;
constexpr int SLICES = 4;

typedef struct record {
    wb_vec2 at;
    uint32_t id, key;
} record;

typedef struct tally {
    wb_bounds bounds;
    uint32_t bands[MOST_BANDS]; /* the share's units in each, and then where they go */
} tally;

typedef struct builder {
    sorted_grid *grid;
    const wb_neighbors_job *job;
    size_t shares;
    tally *tallies;
    uint32_t *keys;
    record *records;
    unsigned band_bits;
    uint32_t bands, band_starts[MOST_BANDS + 1];
} builder;

static uint32_t share_start(const builder *b, size_t share) {
    return (uint32_t)wb_share_start(b->job->count, share, b->shares);
}

static void bound_share(void *argument, size_t share) {
    const builder *b = argument;
    const uint32_t first = share_start(b, share);
    b->tallies[share].bounds =
        wb_bounds_of(b->job->positions + first, share_start(b, share + 1) - first);
}

/* One of the arrays of units, so that successive i prefetch them all. */
WB_INLINE const float *array_in_turn(const sorted_grid *g, size_t i) {
    if (i % 4 == 0)
        return g->xs;
    return i % 4 == 1 ? g->ys : (const float *)(const void *)g->ids;
}

/* Sorts the units from `first` up to `end`, which are all those of some keys. */
WB_INLINE void sort_units(const builder *b, uint32_t first, uint32_t end, uint32_t first_key,
                          uint32_t key_count, bool banded) {
    const sorted_grid g = *b->grid;
    const record *records = b->records;
    const uint32_t *keys = b->keys;
    const wb_vec2 *positions = b->job->positions;
    memset(g.ends + first_key, 0, key_count * sizeof *g.ends);
#pragma GCC unroll 4
    for (size_t i = first; i < end; i++)
        g.ends[banded ? records[i].key : keys[i]]++;
    sizes_to_starts(g.ends + first_key, key_count, first);
#pragma GCC unroll 2
    for (size_t i = first; i < end; i++) {
        const record unit = banded ? records[i] : (record){positions[i], (uint32_t)i, keys[i]};
        if (banded) {
            /* The next band is likely to be like this one. */
            __builtin_prefetch(records + i + (end - first));
            __builtin_prefetch(g.ends + unit.key + key_count, 1);
            __builtin_prefetch(array_in_turn(&g, i) + i + (end - first), 1);
        }
        const uint32_t place = g.ends[unit.key]++;
        WB_ASSERT(place >= first && place < end);
        g.xs[place] = unit.at.x;
        g.ys[place] = unit.at.y;
        g.ids[place] = unit.id;
    }
    const uint8_t *teams = b->job->teams;
    for (size_t i = first; teams && i < end; i++)
        g.teams[i] = teams[g.ids[i]];
}

static void count_share(void *argument, size_t share) {
    constexpr int PART = 1024;
    const builder *b = argument;
    const size_t end = share_start(b, share + 1);
    const unsigned shift = b->band_bits;
    uint32_t *bands = memset(b->tallies[share].bands, 0, b->bands * sizeof *bands);
    for (size_t first = share_start(b, share); first < end; first += PART) {
        const size_t count = WB_MIN(end - first, PART);
        uint32_t *keys = b->keys + first;
        find_keys(&b->grid->layout, b->job->positions + first, count, keys);
#pragma GCC unroll 4
        for (size_t i = 0; i < count; i++)
            bands[keys[i] >> shift]++;
    }
}

static void scatter_share(void *argument, size_t share) {
    const builder *b = argument;
    const wb_vec2 *positions = b->job->positions;
    const uint32_t *keys = b->keys;
    record *records = b->records;
    uint32_t *places = b->tallies[share].bands;
    const unsigned shift = b->band_bits;
    for (uint32_t id = share_start(b, share), end = share_start(b, share + 1); id < end; id++) {
        record *to = records + places[keys[id] >> shift]++;
        /* There are too many streams for the CPU to see. */
        __builtin_prefetch(to + 8, 1);
        *to = (record){positions[id], id, keys[id]};
    }
}

/* Sorts the bands that start among a share's units. */
static void sort_share(void *argument, size_t share) {
    const builder *b = argument;
    const uint32_t keys = b->grid->layout.keys;
    const uint32_t from = share_start(b, share);
    const uint32_t to = share + 1 < b->shares ? share_start(b, share + 1) : UINT32_MAX;
    for (uint32_t band = 0; band < b->bands; band++) {
        const uint32_t first_key = band << b->band_bits;
        if (b->band_starts[band] >= from && b->band_starts[band] < to)
            sort_units(b, b->band_starts[band], b->band_starts[band + 1], first_key,
                       WB_MIN(keys - first_key, UINT32_C(1) << b->band_bits), true);
    }
}

static void sort_by_bands(builder *b) {
    const uint32_t last_key = b->grid->layout.keys - 1;
    while (last_key >> b->band_bits >= WB_MIN(b->job->count / UNITS_PER_BAND, MOST_BANDS))
        b->band_bits++;
    b->bands = (last_key >> b->band_bits) + 1;
    wb_parallel_for(b->grid->context, b->shares, count_share, b);
    uint32_t start = 0;
    for (uint32_t band = 0; band < b->bands; band++) {
        b->band_starts[band] = start;
        for (tally *t = b->tallies; t < b->tallies + b->shares; t++) {
            const uint32_t size = t->bands[band];
            t->bands[band] = start;
            start += size;
        }
    }
    WB_ASSERT(b->bands <= MOST_BANDS && start == b->job->count);
    b->band_starts[b->bands] = start;
    wb_parallel_for(b->grid->context, b->shares, scatter_share, b);
    wb_parallel_for(b->grid->context, b->shares, sort_share, b);
}

/* The items in each array of units: an odd number of cache lines, so that the arrays do not fall
 * into the same sets. */
static size_t array_size(size_t count) {
    return (wb_ceil_div(count + PADDING, 16) | 1) * 16;
}

static void pad(float *coordinates) {
    for (size_t i = 0; i < PADDING; i++)
        coordinates[i] = INFINITY;
}

static bool allocate(builder *b) {
    sorted_grid *g = b->grid;
    wb_context *context = g->context;
    const size_t size = array_size(g->count);
    if (!WB_KEEP(context, GRID_TALLIES, b->tallies, b->shares) ||
        !WB_KEEP(context, GRID_KEYS, b->keys, g->count) ||
        !WB_KEEP(context, GRID_ENDS, g->ends, wb_most_keys(g->count) + 16) ||
        !WB_KEEP(context, GRID_UNITS, g->ids, (g->slack > 0 ? 5 : 3) * size) ||
        (b->job->teams && !WB_KEEP(context, GRID_TEAMS, g->teams, size)) ||
        (g->count >= BANDED_FROM && !WB_KEEP(context, GRID_RECORDS, b->records, g->count + 8)))
        return false;
    g->ends += 16;
    g->ends[-1] = 0;
    g->xs = g->built_xs = (float *)(void *)(g->ids + size);
    g->ys = g->built_ys = g->xs + size;
    pad(g->xs + g->count);
    pad(g->ys + g->count);
    for (size_t i = 0; i < PADDING; i++)
        g->ids[g->count + i] = INT32_MAX;
    if (g->teams)
        memset(g->teams + g->count, 0, PADDING);
    return true;
}

wb_status grid_build(wb_context *context, const wb_neighbors_job *job, void **state) {
    const bool is_first = !*state;
    grid_state *kept = *state = wb_scratch(context, GRID_STATE, sizeof *kept);
    if (!kept)
        return WB_OUT_OF_MEMORY;
    if (is_first)
        kept->second_context =
            (wb_context){context->allocator, context->threads, .jobs = context->jobs};
    sorted_grid *g = &kept->grid;
    *g = (sorted_grid){context, .count = job->count, job->radius, job->slack, wb_cell_side(job)};
    const bool banded = job->count >= BANDED_FROM;
    builder b;
    memset(&b, 0, offsetof(builder, band_starts));
    b.grid = g;
    b.job = job;
    b.shares = banded ? useful_shares(context, job->count) : 1;
    if (!allocate(&b))
        return WB_OUT_OF_MEMORY;
    wb_parallel_for(context, b.shares, bound_share, &b);
    wb_bounds bounds = WB_NO_BOUNDS;
    for (size_t share = 0; share < b.shares; share++)
        bounds = wb_bounds_join(bounds, b.tallies[share].bounds);
    if (!wb_layout_init(&g->layout, bounds, job->count, g->side, SLICES))
        return WB_NOT_FINITE;
    if (banded) {
        sort_by_bands(&b);
    } else {
        find_keys(&g->layout, job->positions, job->count, b.keys);
        sort_units(&b, 0, job->count, 0, g->layout.keys, false);
    }
    return WB_OK;
}

void grid_destroy(void *state) {
    wb_scratch_release_all(&((grid_state *)state)->second_context);
}

typedef struct mover {
    const sorted_grid *grid;
    const wb_vec2 *positions;
    size_t shares;
} mover;

static void move_share(void *argument, size_t share) {
    const mover m = *(const mover *)argument;
    const sorted_grid g = *m.grid;
    const size_t end = wb_share_start(g.count, share + 1, m.shares);
    for (size_t i = wb_share_start(g.count, share, m.shares); i < end; i++) {
        const wb_vec2 at = m.positions[g.ids[i]];
        g.xs[i] = at.x;
        g.ys[i] = at.y;
    }
}

void grid_move(void *state, const wb_vec2 *positions) {
    sorted_grid *g = state;
    WB_ASSERT(g->slack > 0);
    g->second = nullptr;
    g->tree = nullptr;
    g->excess_work = 0;
    g->xs = g->built_ys + array_size(g->count);
    g->ys = g->xs + array_size(g->count);
    pad(g->xs + g->count);
    pad(g->ys + g->count);
    mover m = {g, positions, useful_shares(g->context, g->count)};
    wb_parallel_for(g->context, m.shares, move_share, &m);
}
