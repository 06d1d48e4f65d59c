/* The world kind `units`: an array of positions, and one with a team for each. */
#ifndef DATASETS_UNITS_H
#define DATASETS_UNITS_H

#include "world.h"

#include <worldbench/neighbors.h>

extern const world_kind units_kind;

enum { UNITS_POSITIONS, UNITS_TEAMS, UNITS_ARRAYS };

/* Adds both arrays, still to be written. Checks the limit before allocating. */
bool units_add(bundle *world, uint64_t count, GError **error);

/* Writes the positions from a file's own, and takes those over. */
void units_take_positions(bundle *world, wb_point2 *as_read);

static inline wb_units units_view(const bundle *world) {
    return (wb_units){world->arrays[UNITS_POSITIONS].data, world->arrays[UNITS_POSITIONS].rows, 0,
                      world->arrays[UNITS_TEAMS].data};
}

/* Units to draw as dots in the colours of their teams, with a line for each pair. */
typedef struct units_picture {
    wb_units units;
    const wb_pair *pairs;
    size_t pair_count;
    size_t longest_side; /* in pixels */
} units_picture;

/* writers/scatter.c: a file_writer for a units_picture. */
bool write_scatter(FILE *file, const void *content, GError **error);

#endif
