/* A problem of your own. `distance`: each open cell's city-block distance to the nearest blocked
 * cell. A blocked cell gets 0, and in a grid without one every cell gets FAR.
 * worldbench/bench.h explains each field. */
#include <worldbench/bench.h>

#define FAR UINT32_MAX

typedef struct grids {
    wb_array cells, distances;
} grids;

static bool is_open(const grids *g, size_t x, size_t y) {
    return ((const uint8_t *)wb_row(&g->cells, y))[x] != 0;
}

/* A step off the left or the top wraps round to a huge number, and so is off the grid too. */
static uint32_t *at(const grids *g, size_t x, size_t y) {
    return x < g->cells.columns && y < g->cells.rows ? (uint32_t *)wb_row(&g->distances, y) + x
                                                     : nullptr;
}

/* The lesser of `distance` and the way through the cell at (x, y). */
static uint32_t through(const grids *g, size_t x, size_t y, uint32_t distance) {
    const uint32_t *other = at(g, x, y);
    return other && *other < distance ? *other + 1 : distance;
}

/* ---- The kernels. What a kernel implements is the spec's own choice. ---- */

typedef struct distance_functions {
    wb_status (*run)(wb_context *context, const grids *g);
} distance_functions;

/* Spreads out from all the blocked cells at once, breadth first. */
static wb_status spread(wb_context *context, const grids *g) {
    wb_cell *queue = wb_scratch_array(context, 0, g->cells.rows * g->cells.columns, sizeof *queue);
    size_t end = 0;
    if (!queue)
        return WB_OUT_OF_MEMORY;
    for (uint32_t y = 0; y < g->cells.rows; y++)
        for (uint32_t x = 0; x < g->cells.columns; x++)
            if ((*at(g, x, y) = is_open(g, x, y) ? FAR : 0) == 0)
                queue[end++] = (wb_cell){x, y};
    for (size_t next = 0; next < end; next++) {
        const wb_cell c = queue[next];
        const wb_cell sides[] = {{c.x + 1, c.y}, {c.x - 1, c.y}, {c.x, c.y + 1}, {c.x, c.y - 1}};
        for (int i = 0; i < 4; i++) {
            uint32_t *distance = at(g, sides[i].x, sides[i].y);
            if (distance && *distance == FAR) {
                *distance = *at(g, c.x, c.y) + 1;
                queue[end++] = sides[i];
            }
        }
    }
    return WB_OK;
}

/* Rosenfeld and Pfaltz, 1966: one pass looks up and left, and one back looks down and right. */
static wb_status two_passes(wb_context *, const grids *g) {
    for (size_t y = 0; y < g->cells.rows; y++)
        for (size_t x = 0; x < g->cells.columns; x++)
            *at(g, x, y) = is_open(g, x, y) ? through(g, x - 1, y, through(g, x, y - 1, FAR)) : 0;
    for (size_t y = g->cells.rows; y-- > 0;)
        for (size_t x = g->cells.columns; x-- > 0;)
            *at(g, x, y) = through(g, x + 1, y, through(g, x, y + 1, *at(g, x, y)));
    return WB_OK;
}

static const wb_kernel reference = {"distance", "reference", "a breadth-first search",
                                    .functions = &(const distance_functions){spread}};
static const wb_kernel two_pass = {"distance", "two-pass", "a pass each way over the grid",
                                   .functions = &(const distance_functions){two_passes}};

/* ---- The spec. ---- */

static bool prepare(wb_job *job) {
    grids *g = job->arrays;
    return wb_make(job, &g->distances, g->cells.rows, g->cells.columns);
}

static wb_status run(wb_job *job) {
    const distance_functions *kernel = job->options.descriptor->functions;
    return kernel->run(job->context, job->arrays);
}

/* A certificate, which needs no answer: only the true distances are 0 at each blocked cell, and at
 * each open one are 1 more than at its least neighbour. */
static bool check(wb_job *job) {
    const grids *g = job->arrays;
    for (size_t y = 0; y < g->cells.rows; y++) {
        for (size_t x = 0; x < g->cells.columns; x++) {
            const uint32_t *sides[] = {at(g, x + 1, y), at(g, x - 1, y), at(g, x, y + 1),
                                       at(g, x, y - 1)};
            uint32_t right = is_open(g, x, y) ? FAR : 0;
            for (int i = 0; i < 4; i++)
                if (sides[i] && *sides[i] < right)
                    right = *sides[i] + 1;
            if (*at(g, x, y) != right)
                return wb_fail(job, "cell (%zu, %zu) has %u, but its neighbours give it %u", x, y,
                               *at(g, x, y), right);
        }
    }
    return true;
}

static const wb_spec spec = {
    .name = "distance",
    .summary = "find each open cell's distance to the nearest blocked cell",
    .kinds = "grid",
    .default_world = "caves",
    .arrays = (const wb_array_info[]){WB_ARRAY(grids, cells, uint8_t, WB_INPUT | WB_STRIDED),
                                      WB_ARRAY(grids, distances, uint32_t, WB_OUTPUT | WB_STRIDED),
                                      {0}},
    .phases =
        (const wb_phase[]){{"transform", "cells", .elements_of = "cells", .run = run, check}, {0}},
    .edge_cases =
        (const wb_edge_case[]){
            {"nothing blocked", "full", .settings = "width=0,1,9 height=0,1,9"},
            {"few blocked", "noise", .settings = "width=1,70 height=1,40 density=0.5,0.98"},
            {0}},
    .prepare = prepare,
};

const wb_module worldbench_module = {
    WB_PLUGIN_ABI, (const wb_spec *const[]){&spec, nullptr},
    .kernels = (const wb_kernel *const[]){&reference, &two_pass, nullptr}};
