#include "writers/canvas.h"

#include <string.h>

void canvas_include(canvas *c, wb_point2 point) {
    const wb_point3 at = {point.x, point.y, 0};
    c->box = c->has_points ? wb_box_with(c->box, at) : (wb_box){at, at};
    c->has_points = true;
}

void canvas_start(canvas *c, size_t longest_side, bool y_is_up) {
    const wb_point3 size = wb_minus(c->box.high, c->box.low);
    c->y_is_up = y_is_up;
    c->margin = floor((double)longest_side / 64) + 1;
    c->scale = ((double)longest_side - 2 * c->margin - 1) / MAX(wb_size_of(size), 1e-300);
    c->width = (size_t)(size.x * c->scale + 2 * c->margin + 1);
    c->height = (size_t)(size.y * c->scale + 2 * c->margin + 1);
    c->pixels = g_malloc0_n(c->height, 3 * c->width);
}

static wb_point2 in_pixels(const canvas *c, wb_point2 at) {
    const double down = c->y_is_up ? c->box.high.y - at.y : at.y - c->box.low.y;
    return (wb_point2){(at.x - c->box.low.x) * c->scale + c->margin, down * c->scale + c->margin};
}

static void plot(const canvas *c, double x, double y, const uint8_t *rgb) {
    memcpy(c->pixels + 3 * ((size_t)y * c->width + (size_t)x), rgb, 3);
}

size_t canvas_steps(const canvas *c, wb_point2 from, wb_point2 to) {
    return (size_t)(MAX(fabs(to.x - from.x), fabs(to.y - from.y)) * c->scale) + 1;
}

void canvas_line(const canvas *c, wb_point2 from, wb_point2 to, const uint8_t *rgb) {
    const wb_point2 a = in_pixels(c, from);
    const wb_point2 b = in_pixels(c, to);
    const size_t steps = canvas_steps(c, from, to);
    for (size_t i = 0; i <= steps; i++) {
        const double share = (double)i / (double)steps;
        plot(c, a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share, rgb);
    }
}

void canvas_dot(const canvas *c, wb_point2 centre, int radius, const uint8_t *rgb) {
    const wb_point2 at = in_pixels(c, centre);
    for (int dy = -radius; dy <= radius; dy++)
        for (int dx = -radius; dx <= radius; dx++)
            if (dx * dx + dy * dy <= radius * radius + radius)
                plot(c, at.x + dx, at.y + dy, rgb);
}

/* A depth of 0 is none yet. */
static bool comes_in_front(canvas *c, const wb_plane *plane, size_t x, size_t y) {
    const double down = ((double)y - c->margin) / c->scale;
    const wb_point3 at = {c->box.low.x + ((double)x - c->margin) / c->scale,
                          c->y_is_up ? c->box.high.y - down : c->box.low.y + down, 0};
    const double depth = wb_height_over(*plane, at) / plane->normal.z;
    c->depths = c->depths ? c->depths : g_new0(double, c->width * c->height);
    double *nearest = &c->depths[y * c->width + x];
    const bool is_nearer = *nearest == 0 || depth < *nearest;
    *nearest = is_nearer ? depth : *nearest;
    return is_nearer;
}

/* The edges mark where each row of pixels starts and ends. */
void canvas_fill_convex(canvas *c, const wb_point2 *corners, size_t count, const wb_plane *plane,
                        const uint8_t *rgb) {
    canvas bounds = {};
    for (size_t i = 0; i < count; i++)
        canvas_include(&bounds, in_pixels(c, corners[i]));
    const size_t top = (size_t)ceil(bounds.box.low.y);
    const size_t rows = (size_t)ceil(bounds.box.high.y) - top;
    g_autofree double *sides = g_new0(double, 2 * rows + 1);
    for (size_t i = 0; i < count; i++) {
        const wb_point2 a = in_pixels(c, corners[i]);
        const wb_point2 b = in_pixels(c, corners[(i + 1) % count]);
        for (size_t y = (size_t)ceil(MIN(a.y, b.y)); (double)y < MAX(a.y, b.y); y++)
            sides[2 * (y - top) + (a.y < b.y)] =
                a.x + (b.x - a.x) * (((double)y - a.y) / (b.y - a.y));
    }
    for (size_t row = 0; row < rows; row++) {
        const double *pair = sides + 2 * row;
        for (size_t x = (size_t)ceil(MIN(pair[0], pair[1])); (double)x <= MAX(pair[0], pair[1]);
             x++)
            if (!plane || comes_in_front(c, plane, x, top + row))
                plot(c, (double)x, (double)(top + row), rgb);
    }
}

static void copy_row(const void *subject, size_t y, uint8_t *pixels) {
    const canvas *c = subject;
    memcpy(pixels, c->pixels + 3 * y * c->width, 3 * c->width);
}

bool canvas_finish(canvas *c, FILE *file, GError **error) {
    const bool written =
        write_png(file, &(picture){c->width, c->height, PIXEL_RGB, copy_row, c}, error);
    g_clear_pointer(&c->pixels, g_free);
    g_clear_pointer(&c->depths, g_free);
    return written;
}
