/* Labeling as a game does it while a map is built: cells are added one at a time, and where one
 * joins two regions, every cell of the smaller is relabeled (the weighted union of Aho, Hopcroft
 * and Ullman, 1974). Labels are right after every step, so nothing is ever looked up; a last pass
 * only puts the numbers in raster order.
 *
 * Cost: a cell is relabeled at most log2(n) times; 4 bytes a cell and 8 a region. */
#include "core/scratch.h"
#include "label/image.h"

enum { RINGS, REGIONS };

typedef struct region {
    uint32_t size; /* in the last pass, its number */
    uint32_t member;
} region;

typedef struct builder {
    wb_label_image image;
    uint32_t *rings; /* for each cell, the next in a circular list of its region */
    region *regions;
} builder;

static uint32_t *label_of_cell(const builder *b, uint32_t cell) {
    uint32_t width = (uint32_t)b->image.topology.width;
    if (b->image.label_stride == width)
        return b->image.labels + cell;
    return wb_label_row(&b->image, (int32_t)(cell / width)) + cell % width;
}

/* Swapping the successors of one cell from each makes two rings into one. */
static void splice(const builder *b, uint32_t cell, uint32_t other) {
    uint32_t successor = b->rings[cell];
    b->rings[cell] = b->rings[other];
    b->rings[other] = successor;
}

static uint32_t merge(const builder *b, uint32_t one, uint32_t other) {
    uint32_t larger = b->regions[one].size >= b->regions[other].size ? one : other;
    region *smaller = &b->regions[one + other - larger];
    uint32_t cell = smaller->member;
    for (uint32_t i = 0; i < smaller->size; i++, cell = b->rings[cell])
        *label_of_cell(b, cell) = larger;
    splice(b, smaller->member, b->regions[larger].member);
    b->regions[larger].size += smaller->size;
    return larger;
}

static void add_cell(const builder *b, wb_point at, uint32_t *next_label) {
    const wb_topology *topology = &b->image.topology;
    uint32_t label = 0;
    for (int k = 0; k < topology->degree; k++) {
        wb_point neighbor;
        uint32_t other =
            wb_neighbor(topology, at, k, &neighbor) ? *wb_label_at(&b->image, neighbor) : 0;
        if (other && other != label)
            label = label ? merge(b, label, other) : other;
    }
    uint32_t cell = (uint32_t)(at.y * topology->width + at.x);
    b->rings[cell] = cell;
    if (label) {
        splice(b, cell, b->regions[label].member);
        b->regions[label].size++;
    } else {
        label = (*next_label)++;
        b->regions[label] = (region){1, cell};
    }
    *wb_label_at(&b->image, at) = label;
}

static uint32_t number_in_raster_order(const builder *b, uint32_t labels_used) {
    uint32_t count = 0;
    for (uint32_t label = 0; label < labels_used; label++)
        b->regions[label].size = 0;
    for (int32_t y = 0; y < b->image.topology.height; y++) {
        uint32_t *labels = wb_label_row(&b->image, y);
        for (int32_t x = 0; x < b->image.topology.width; x++) {
            uint32_t *number = &b->regions[labels[x]].size;
            if (*number == 0 && labels[x])
                *number = ++count;
            labels[x] = *number;
        }
    }
    return count;
}

static wb_status run(wb_context *context, const wb_label_job *job, wb_label_result *result) {
    const size_t width = job->grid.width;
    builder b = {.image = wb_label_image_of(job)};
    b.rings = wb_scratch_array(context, RINGS, width * job->grid.height, sizeof *b.rings);
    if (!b.rings)
        return WB_OUT_OF_MEMORY;
    wb_label_image_clear(&b.image);
    uint32_t next_label = 1;
    int32_t y = 0;
    do {
        b.regions = wb_scratch_fit(context, REGIONS, next_label + width / 2 + 1, sizeof(region));
        if (!b.regions)
            return WB_OUT_OF_MEMORY;
        const uint8_t *open = wb_cell_row(&b.image, y);
        for (int32_t x = 0; x < (int32_t)width; x++)
            if (open[x])
                add_cell(&b, (wb_point){x, y}, &next_label);
    } while (++y < b.image.topology.height);
    result->count = number_in_raster_order(&b, next_label);
    return WB_OK;
}

const wb_kernel wb_label_incremental = {
    .spec = "label",
    .name = "incremental",
    .summary = "adds cells one by one, merging the smaller region into the larger",
    .features = WB_LABEL_ANY_ADJACENCY,
    .functions = &(const wb_label_functions){.run = run},
};
