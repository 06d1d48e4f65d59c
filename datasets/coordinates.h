/* Kernels work in float32, which has a step of half a metre at a survey's 5,400,000. So a world
 * that is far from its file's origin is moved to a local one, and answers are moved back. */
#ifndef DATASETS_COORDINATES_H
#define DATASETS_COORDINATES_H

#include <stdio.h>
#include <worldbench/geometry.h>

/* How a world's float32 positions stand to those in its files. All zeros if they are the same. */
typedef struct coordinates {
    wb_point3 origin; /* a position in the file is this plus the world's */
    double rounding;  /* the most that float32 has moved a position */
    double *as_read;  /* the file's own numbers, for g_free; may be NULL */
} coordinates;

/* Whether float32 would lose 4 bits or more to the box's distance from the origin. */
bool is_far_from_origin(wb_box box);

/* A round point near the middle of a far box, and zero for any other box. */
wb_point3 local_origin_for(wb_box box);

/* Whether each number is a float32, exactly or written with nine digits. */
bool are_all_float32(const double *values, size_t count);

/* Whether an answer that turns on this length must be settled from the file's own numbers. */
static inline bool coordinates_need_double(const coordinates *c, double length) {
    return c->as_read && (wb_size_of(c->origin) > 0 || c->rounding > length * 0x1p-16);
}

/* Prints origin + local with the digits that give the float32 back. */
void print_coordinate(FILE *file, double origin, float local);

#endif
