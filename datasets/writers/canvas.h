/* A black picture that fits round some points of the plane, to draw on in their coordinates. */
#ifndef DATASETS_WRITERS_CANVAS_H
#define DATASETS_WRITERS_CANVAS_H

#include "writers/writers.h"

#include <worldbench/geometry.h>

/* Start with all zeros, and include every point that will be drawn. */
typedef struct canvas {
    wb_box box;
    bool has_points, y_is_up;
    size_t width, height;
    double scale, margin;
    uint8_t *pixels;
    double *depths; /* once something has been filled at a depth */
} canvas;

void canvas_include(canvas *c, wb_point2 point);
void canvas_start(canvas *c, size_t longest_side, bool y_is_up);

/* The length of a line in pixels. */
size_t canvas_steps(const canvas *c, wb_point2 from, wb_point2 to);
void canvas_line(const canvas *c, wb_point2 from, wb_point2 to, const uint8_t *rgb);

/* The radius is in pixels, and under the margin. */
void canvas_dot(const canvas *c, wb_point2 centre, int radius, const uint8_t *rgb);

/* Unless `plane` is NULL, it lies in that plane, and hides what has a lower z. */
void canvas_fill_convex(canvas *c, const wb_point2 *corners, size_t count, const wb_plane *plane,
                        const uint8_t *rgb);

/* Writes a PNG, and frees the pixels. */
bool canvas_finish(canvas *c, FILE *file, GError **error);

#endif
