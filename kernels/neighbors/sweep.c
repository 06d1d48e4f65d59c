/* Sweep and prune: sorts the units along the axis on which they spread most, and tests the stretch
 * of that axis round a point. O(sqrt(units)) a query on an even spread. */
#include "core/sort.h"
#include "neighbors/plain.h"

constexpr int ORDER = WB_PLAIN_BUFFERS;

typedef struct sweep {
    wb_plain plain;
    wb_keyed *order;
    bool along_y;
} sweep;

/* A key in the order of the floats. Adding 0 makes -0 into 0. */
static uint64_t key_of(float coordinate) {
    return (uint32_t)wb_ordered(coordinate + 0.0F) ^ UINT32_C(0x80000000);
}

static uint32_t first_from(const sweep *s, uint64_t key) {
    uint32_t first = 0;
    for (uint32_t size = s->plain.count; size > 1; size -= size / 2)
        first += s->order[first + size / 2].key < key ? size / 2 : 0;
    return first + (s->order[first].key < key);
}

static void search(const wb_plain *plain, wb_vec2 point, float reach, wb_stretch_visitor *visit,
                   void *argument) {
    const sweep *s = (const sweep *)plain;
    const float along = s->along_y ? point.y : point.x;
    visit(argument, first_from(s, key_of(along - reach)), first_from(s, key_of(along + reach) + 1));
}

static wb_status build(wb_context *context, const wb_neighbors_job *job, void **state) {
    sweep *s = wb_plain_start(context, job, sizeof *s, search, state);
    if (!s || !WB_KEEP(context, ORDER, s->order, 2 * (size_t)job->count))
        return WB_OUT_OF_MEMORY;
    const wb_bounds bounds = wb_bounds_of(job->positions, job->count);
    s->along_y = wb_unordered(bounds.high_y) - wb_unordered(bounds.low_y) >
                 wb_unordered(bounds.high_x) - wb_unordered(bounds.low_x);
    for (uint32_t id = 0; id < job->count; id++)
        s->order[id] =
            (wb_keyed){key_of(s->along_y ? job->positions[id].y : job->positions[id].x), id};
    wb_sort(s->order, job->count);
    for (uint32_t i = 0; i < job->count; i++)
        s->plain.entries[i] = wb_entry_of(job, (uint32_t)s->order[i].value);
    return WB_OK;
}

const wb_kernel wb_neighbors_sweep = {
    .spec = "neighbors",
    .name = "sweep",
    .summary = "sorts along one axis, and tests the stretch round each point",
    .functions = &(const wb_neighbors_functions)WB_PLAIN_FUNCTIONS(build),
};
