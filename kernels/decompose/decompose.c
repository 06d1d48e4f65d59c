/* The typed API of `decompose`. */
#include "core/batch.h"
#include "core/scratch.h"
#include "decompose/plan.h"

WB_DECLARE_KERNELS(decompose);

constexpr int POINTS_PER_THREAD = 128;

wb_status wb_decompose_create(const wb_options *options, wb_decomposer **decomposer) {
    if (!decomposer)
        return WB_INVALID_ARGUMENT;
    const wb_options o = options ? *options : wb_default_options();
    wb_status status;
    *decomposer = wb_instance_create(&o, wb_decompose_kernels(), sizeof **decomposer, &status);
    return status;
}

void wb_decompose_destroy(wb_decomposer *decomposer) {
    if (decomposer)
        wb_instance_destroy(&decomposer->instance);
}

typedef struct work {
    const wb_decompose_functions *kernel;
    const wb_point2 *points;
    wb_batch batch;
    wb_pieces *pieces;
    uint32_t *corners, *ends;
    char *scratch;
    size_t scratch_bytes;
} work;

static void name_crossing(const uint32_t *edges, const uint32_t *sources, uint32_t count,
                          wb_pieces *pieces) {
    const bool is_reversed = (sources[0] > sources[1]);
    for (int i = 0; i < 2; i++) {
        uint32_t *ends = pieces->crossing[i ^ (is_reversed ^ (edges[0] > edges[1]))];
        ends[is_reversed] = sources[edges[i]];
        ends[!is_reversed] = sources[(edges[i] + 1) % count];
    }
    pieces->status = WB_PLAN_CROSSING;
}

/* Cleans, checks and cuts one plan. Returns how many corners it wrote. */
static uint32_t cut_plan(const work *w, size_t plan, char *scratch, uint32_t *corners,
                         uint32_t *ends) {
    const uint32_t start = wb_start_of(w->batch.ends, plan);
    const uint32_t count = w->batch.ends[plan] - start;
    wb_point2 *points = (wb_point2 *)(void *)(scratch + WB_DECOMPOSE_SCRATCH(w->batch.largest)) + 1;
    uint32_t *sources = (uint32_t *)(points + w->batch.largest + 1);
    wb_polygon outline = {points, .scratch = scratch};
    wb_pieces *pieces = &w->pieces[plan];
    *pieces = (wb_pieces){
        wb_outline_make(count ? w->points + start : nullptr, count, points, sources, &outline),
        .corners = corners, .ends = ends};
    uint32_t edges[2];
    if (pieces->status == WB_PLAN_CUT && wb_outline_find_crossing(&outline, edges))
        name_crossing(edges, sources, outline.count, pieces);
    if (pieces->status != WB_PLAN_CUT)
        return 0;
    pieces->count = w->kernel->cut(&outline, corners, ends);
    const uint32_t written = wb_start_of(ends, pieces->count);
    for (uint32_t i = 0; i < written; i++)
        corners[i] = sources[corners[i]];
    return written;
}

/* Cuts one thread's share of the batch. Its output starts where the most that all before it could
 * make would end, and packs its pieces. */
static void cut_share(void *argument, size_t share) {
    const work *w = argument;
    const size_t first = wb_batch_share_start(&w->batch, share);
    const size_t end = wb_batch_share_start(&w->batch, share + 1);
    uint32_t *corners = w->corners + 3 * (size_t)wb_start_of(w->batch.ends, first);
    uint32_t *ends = w->ends + wb_start_of(w->batch.ends, first);
    for (size_t plan = first; plan < end; ends += w->pieces[plan++].count)
        corners += cut_plan(w, plan, w->scratch + share * w->scratch_bytes, corners, ends);
}

wb_status wb_decompose_run(wb_decomposer *decomposer, const wb_plans *plans,
                           const wb_pieces **pieces) {
    if (pieces)
        *pieces = nullptr;
    if (!decomposer || !plans || !pieces)
        return WB_INVALID_ARGUMENT;
    wb_context *memory = &decomposer->instance.work;
    work w = {decomposer->instance.kernel->functions, .points = plans->points};
    const wb_status status =
        wb_batch_init(&w.batch, memory, plans->points, plans->ends, plans->count,
                      WB_MAX_DECOMPOSE_POINTS, POINTS_PER_THREAD);
    if (status != WB_OK)
        return status;
    if (w.batch.largest > WB_MIN(w.kernel->most_points, WB_MAX_PLAN_POINTS))
        return w.batch.largest > WB_MAX_PLAN_POINTS ? WB_TOO_LARGE : WB_UNSUPPORTED;
    w.scratch_bytes =
        WB_DECOMPOSE_SCRATCH(w.batch.largest) + ((size_t)w.batch.largest / 2 + 2) * 64;
    if (!WB_KEEP(memory, WB_PIECES, w.pieces, plans->count) ||
        !WB_KEEP(memory, WB_CORNERS, w.corners, 3 * (size_t)w.batch.total) ||
        !WB_KEEP(memory, WB_ENDS, w.ends, w.batch.total) ||
        !WB_KEEP(memory, WB_PLAN_SCRATCH, w.scratch,
                 wb_size_product(w.batch.shares, w.scratch_bytes)))
        return WB_OUT_OF_MEMORY;
    wb_parallel_for(memory, w.batch.shares, cut_share, &w);
    *pieces = w.pieces;
    return WB_OK;
}
