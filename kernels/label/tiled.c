/* Two-pass labeling, as in union_find.c, of tiles in parallel. Each row of cells in each tile owns
 * a fixed range of provisional labels, laid out in raster order, so the smallest label of a region
 * is that of its first cell whichever thread made it. Seams between tiles are merged, and then each
 * row of tiles counts, numbers and writes its regions in parallel.
 *
 *     tile | tile | tile     | is merged by the thread that has this row of tiles
 *     -----+------+-----     - is merged by one thread for all
 *     tile | tile | tile
 *
 * Cost: that of `union-find` over the threads, plus one serial row for each row of tiles; it
 * reserves 4 bytes a cell. */
#include "core/invariants.h"
#include "label/two_pass.h"

constexpr int TILE_WIDTH = 512;
constexpr int TILE_HEIGHT = 128;
enum { PARENTS, NUMBERS, RANGES, TILE_ROW_COUNTS };

/* The provisional labels that one row of one tile has used. */
typedef struct label_range {
    uint32_t first, end;
} label_range;

typedef struct tiling {
    wb_label_image image;
    size_t columns, tile_rows;
    uint32_t labels_per_row;
    uint32_t *parents, *numbers;
    label_range *ranges;
    uint32_t
        *tile_row_counts; /* regions that start in each tile row, then those that start above it */
} tiling;

static int32_t tile_row_top(const tiling *t, size_t tile_row) {
    return (int32_t)WB_MIN(tile_row * TILE_HEIGHT, (size_t)t->image.topology.height);
}

static uint32_t range_start(const tiling *t, int32_t y, size_t column) {
    return 1 + (uint32_t)y * t->labels_per_row + (uint32_t)column * (TILE_WIDTH / 2);
}

/* Ranges count in raster order; a tile row has those from first_range(tile_row) to the next one's.
 */
static size_t first_range(const tiling *t, size_t tile_row) {
    return (size_t)tile_row_top(t, tile_row) * t->columns;
}

static void scan_tile(void *argument, size_t tile) {
    const tiling *t = argument;
    size_t column = tile % t->columns;
    int32_t top = tile_row_top(t, tile / t->columns);
    int32_t bottom = tile_row_top(t, tile / t->columns + 1);
    int32_t left = (int32_t)(column * TILE_WIDTH);
    int32_t right = WB_MIN(left + TILE_WIDTH, t->image.topology.width);
    for (int32_t y = top; y < bottom; y++) {
        uint32_t first = range_start(t, y, column);
        uint32_t end = wb_two_pass_scan(&t->image, t->parents, y, left, right, y > top, first);
        WB_ASSERT(end - first <= TILE_WIDTH / 2);
        t->ranges[(size_t)y * t->columns + column] = (label_range){first, end};
    }
}

static void join_tiles_of_tile_row(void *argument, size_t tile_row) {
    const tiling *t = argument;
    const int32_t rows[2] = {tile_row_top(t, tile_row), tile_row_top(t, tile_row + 1)};
    for (int32_t x = TILE_WIDTH; x < t->image.topology.width; x += TILE_WIDTH)
        wb_two_pass_join(&t->image, t->parents, (wb_point){x, rows[0]}, (wb_point){0, 1},
                         rows[1] - rows[0], rows);
}

/* Numbers the tile row's roots from 1; the regions of earlier tile rows are added later. */
static void number_roots(void *argument, size_t tile_row) {
    const tiling *t = argument;
    uint32_t count = 0;
    for (size_t i = first_range(t, tile_row), end = first_range(t, tile_row + 1); i < end; i++)
        for (uint32_t label = t->ranges[i].first; label < t->ranges[i].end; label++) {
            count += t->parents[label] == label;
            t->numbers[label] = count;
        }
    t->tile_row_counts[tile_row] = count;
}

/* The number of a label in an earlier tile row. That row is being numbered meanwhile, so only its
 * roots' numbers can be read. */
static uint32_t final_number_of_foreign(const tiling *t, uint32_t label) {
    while (t->parents[label] != label)
        label = t->parents[label];
    return t->numbers[label];
}

static void offset_roots(void *argument, size_t tile_row) {
    const tiling *t = argument;
    const uint32_t offset = t->tile_row_counts[tile_row];
    for (size_t i = first_range(t, tile_row), end = first_range(t, tile_row + 1); i < end; i++)
        for (uint32_t label = t->ranges[i].first; label < t->ranges[i].end; label++)
            t->numbers[label] += offset;
}

static void write_tile_row(void *argument, size_t tile_row) {
    const tiling *t = argument;
    const int32_t top = tile_row_top(t, tile_row);
    const int32_t bottom = tile_row_top(t, tile_row + 1);
    const uint32_t first_own = range_start(t, top, 0);
    for (size_t i = first_range(t, tile_row), end = first_range(t, tile_row + 1); i < end; i++)
        for (uint32_t label = t->ranges[i].first; label < t->ranges[i].end; label++) {
            uint32_t parent = t->parents[label];
            if (parent != label)
                t->numbers[label] =
                    parent >= first_own ? t->numbers[parent] : final_number_of_foreign(t, parent);
        }
    wb_two_pass_renumber(&t->image, t->numbers, top, bottom);
}

static wb_status run(wb_context *context, const wb_label_job *job, wb_label_result *result) {
    const size_t width = job->grid.width;
    const size_t height = job->grid.height;
    tiling t = {.image = wb_label_image_of(job),
                .columns = wb_ceil_div(width, TILE_WIDTH),
                .tile_rows = wb_ceil_div(height, TILE_HEIGHT),
                .labels_per_row = (uint32_t)wb_ceil_div(width, 2)};
    const uint64_t labels = 1 + (uint64_t)height * t.labels_per_row;
    t.parents = wb_scratch_array(context, PARENTS, labels, sizeof(uint32_t));
    t.numbers = wb_scratch_array(context, NUMBERS, labels, sizeof(uint32_t));
    t.ranges = wb_scratch_array(context, RANGES, height * t.columns, sizeof(label_range));
    t.tile_row_counts = wb_scratch_array(context, TILE_ROW_COUNTS, t.tile_rows, sizeof(uint32_t));
    if (!t.parents || !t.numbers || !t.ranges || !t.tile_row_counts)
        return WB_OUT_OF_MEMORY;

    wb_parallel_for(context, t.tile_rows * t.columns, scan_tile, &t);
    wb_parallel_for(context, t.tile_rows, join_tiles_of_tile_row, &t);
    for (size_t tile_row = 1; tile_row < t.tile_rows; tile_row++) {
        const int32_t top = tile_row_top(&t, tile_row);
        const int32_t row_above[2] = {top - 1, top};
        wb_two_pass_join(&t.image, t.parents, (wb_point){0, top}, (wb_point){1, 0}, (int32_t)width,
                         row_above);
    }
    wb_two_pass_join_wrapped_edges(&t.image, t.parents);

    wb_parallel_for(context, t.tile_rows, number_roots, &t);
    for (size_t tile_row = 0; tile_row < t.tile_rows; tile_row++) {
        uint32_t own = t.tile_row_counts[tile_row];
        t.tile_row_counts[tile_row] = result->count;
        result->count += own;
    }
    t.numbers[0] = 0;
    wb_parallel_for(context, t.tile_rows, offset_roots, &t);
    wb_parallel_for(context, t.tile_rows, write_tile_row, &t);
    return WB_OK;
}

const wb_kernel wb_label_tiled = {
    .spec = "label",
    .name = "tiled",
    .summary = "two passes over tiles in parallel, with seams merged",
    .threading = WB_THREADED,
    .features = WB_LABEL_ANY_ADJACENCY,
    .functions = &(const wb_label_functions){.run = run},
};
