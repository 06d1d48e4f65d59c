/* The world kind `grid`: an array of bytes, 0 for a blocked cell and else a colour, mostly 1. A
 * world that knows its doors has a second, of wb_cell. */
#ifndef DATASETS_GRID_H
#define DATASETS_GRID_H

#include "world.h"

#include <worldbench/core.h>

extern const world_kind grid_kind;

/* In the order of wb_stagger. */
#define STAGGER_NAMES "odd-rows", "even-rows", "odd-columns", "even-columns"

enum { GRID_CELLS, GRID_DOORS };

/* Fails past the limit on cells. */
bool grid_is_allowed(uint64_t width, uint64_t height, GError **error);

/* Adds the cells, still to be written, or returns NULL. Checks the size limit before allocating. */
array *grid_add(bundle *world, uint64_t width, uint64_t height, GError **error);

/* For a generator of a grid, or of a `count` of them. */
bool grid_measure(const json_t *params, double *bytes, GError **error);

size_t grid_count_open(const bundle *world);

static inline uint8_t *grid_row(const array *cells, size_t y) {
    return (uint8_t *)cells->data + y * cells->columns;
}

static inline wb_grid grid_view(const bundle *world) {
    const array *cells = &world->arrays[0];
    return (wb_grid){
        .cells = cells->data, .width = (uint32_t)cells->columns, .height = (uint32_t)cells->rows};
}

#endif
