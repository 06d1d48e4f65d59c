/* Span flood fill (A. R. Smith, "Tint Fill", 1979): label a whole horizontal span, then look for
 * more in the rows above and below it.
 *
 *     2 2 # 3 3 3     the order in which spans are labelled;
 *     # 1 1 1 1 #     # is blocked
 *
 * Cost: about three reads of each open cell, along rows; a stack of 12 bytes a span. */
#include "label/flood.h"

enum { STACK };

typedef struct span {
    int32_t left, right, y; /* inclusive */
} span;

typedef struct fill {
    const wb_label_image *image;
    uint32_t label;
    span *stack;
    size_t depth;
} fill;

/* Labels and pushes the span through a cell, and returns its right end. */
WB_INLINE int32_t fill_span(fill *f, wb_point cell) {
    const uint8_t *open = wb_cell_row(f->image, cell.y);
    uint32_t *labels = wb_label_row(f->image, cell.y);
    const int32_t width = f->image->topology.width;
    const uint32_t label = f->label;
    int32_t left = cell.x;
    int32_t right = cell.x;
    labels[cell.x] = label;
    while (left > 0 && open[left - 1])
        labels[--left] = label;
    while (right + 1 < width && open[right + 1])
        labels[++right] = label;
    f->stack[f->depth++] = (span){left, right, cell.y};
    return right;
}

WB_INLINE void search_row(fill *f, span range) {
    const wb_topology *topology = &f->image->topology;
    if (range.y < 0 || range.y == topology->height) {
        if (!topology->wrap_y)
            return;
        range.y = range.y < 0 ? topology->height - 1 : 0;
    }
    const uint8_t *open = wb_cell_row(f->image, range.y);
    const uint32_t *labels = wb_label_row(f->image, range.y);
    for (int32_t x = range.left; x <= range.right; x++)
        if (open[x] && !labels[x])
            x = fill_span(f, (wb_point){x, range.y}) + 1;
}

/* Only a span's ends reach beyond its own columns: by a diagonal, or round a wrapped edge. */
WB_INLINE void search_beyond(fill *f, wb_point end, int32_t direction) {
    const wb_topology *topology = &f->image->topology;
    const wb_point *steps = topology->steps[end.y & 1][end.x & 1];
    for (int k = 0; k < topology->degree; k++) {
        wb_point next;
        if (steps[k].x == direction && wb_neighbor(topology, end, k, &next) &&
            wb_needs_label(f->image, next))
            fill_span(f, next);
    }
}

static bool flood(wb_context *context, const wb_label_image *image, wb_point seed, uint32_t label) {
    const bool ends_reach = image->topology.degree > 4 || image->topology.wrap_x;
    fill f = {image, label, wb_scratch_fit(context, STACK, 1, sizeof(span)), 0};
    if (!f.stack)
        return false;
    fill_span(&f, seed);
    while (f.depth > 0) {
        span s = f.stack[--f.depth];
        size_t most_found = (size_t)(s.right - s.left) + 8;
        f.stack = wb_scratch_fit(context, STACK, f.depth + most_found, sizeof(span));
        if (!f.stack)
            return false;
        search_row(&f, (span){s.left, s.right, s.y - 1});
        search_row(&f, (span){s.left, s.right, s.y + 1});
        if (ends_reach) {
            search_beyond(&f, (wb_point){s.left, s.y}, -1);
            search_beyond(&f, (wb_point){s.right, s.y}, 1);
        }
    }
    return true;
}

static wb_status run(wb_context *context, const wb_label_job *job, wb_label_result *result) {
    return wb_flood_regions(context, job, result, flood);
}

const wb_kernel wb_label_scanline = {
    .spec = "label",
    .name = "scanline",
    .summary = "flood fill by horizontal spans",
    .features = WB_LABEL_ANY_ADJACENCY,
    .functions = &(const wb_label_functions){.run = run},
};
