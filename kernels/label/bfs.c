/* Breadth-first flood fill. The queue holds one wavefront and the next, so it stays small where a
 * stack grows with the region. Away from the edges a neighbour is a fixed offset, and is queued
 * without a branch.
 *
 *     2 1 2 3     the wavefront of each cell, from the seed 0;
 *     1 0 # 4     # is blocked
 *
 * Cost: one visit to each neighbour of each open cell; 8 bytes for each cell of two wavefronts. */
#include "label/flood.h"

static size_t visit_inner(const wb_label_image *image, wb_point cell, uint32_t label,
                          wb_point *queue) {
    const wb_point *steps = image->topology.steps[cell.y & 1][cell.x & 1];
    const uint8_t *open = wb_cell_row(image, cell.y) + cell.x;
    uint32_t *labels = wb_label_at(image, cell);
    const int degree = image->topology.degree;
    size_t queued = 0;
    for (int k = 0; k < degree; k++) {
        wb_point step = steps[k];
        uint32_t *neighbor = labels + step.y * (ptrdiff_t)image->label_stride + step.x;
        uint32_t is_new =
            (open[step.y * (ptrdiff_t)image->cell_stride + step.x] != 0) & (*neighbor == 0);
        *neighbor |= label & -is_new;
        queue[queued] = (wb_point){cell.x + step.x, cell.y + step.y};
        queued += is_new;
    }
    return queued;
}

static size_t visit_edge(const wb_label_image *image, wb_point cell, uint32_t label,
                         wb_point *queue) {
    size_t queued = 0;
    for (int k = 0; k < image->topology.degree; k++)
        if (wb_neighbor(&image->topology, cell, k, &queue[queued]) &&
            wb_needs_label(image, queue[queued]))
            *wb_label_at(image, queue[queued++]) = label;
    return queued;
}

static bool flood(wb_context *context, const wb_label_image *image, wb_point seed, uint32_t label) {
    const int32_t last_x = image->topology.width - 1;
    const int32_t last_y = image->topology.height - 1;
    const wb_point *front = &seed;
    size_t front_size = 1;
    *wb_label_at(image, seed) = label;
    for (int buffer = 0; front_size > 0; buffer = 1 - buffer) {
        wb_point *next =
            wb_scratch_fit(context, buffer, wb_size_product(8, front_size), sizeof *next);
        if (!next)
            return false;
        size_t next_size = 0;
        for (size_t i = 0; i < front_size; i++) {
            wb_point cell = front[i];
            bool inner = cell.x > 0 && cell.x < last_x && cell.y > 0 && cell.y < last_y;
            next_size += inner ? visit_inner(image, cell, label, next + next_size)
                               : visit_edge(image, cell, label, next + next_size);
        }
        front = next;
        front_size = next_size;
    }
    return true;
}

static wb_status run(wb_context *context, const wb_label_job *job, wb_label_result *result) {
    return wb_flood_regions(context, job, result, flood);
}

const wb_kernel wb_label_bfs = {
    .spec = "label",
    .name = "bfs",
    .summary = "flood fill on a queue, a wavefront at a time",
    .features = WB_LABEL_ANY_ADJACENCY,
    .functions = &(const wb_label_functions){.run = run},
};
