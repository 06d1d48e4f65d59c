/* Units as dots and pairs as lines, with y growing downwards as on a grid. */
#include "units.h"
#include "writers/writers.h"

#include <math.h>
#include <string.h>

/* Past this many pixels of line, only some pairs are drawn. The rest would change nothing. */
static const double MOST_INK = 1e8;

typedef struct canvas {
    size_t width, height;
    double left, top, scale, margin;
    uint8_t *pixels;
} canvas;

static canvas fit(const wb_units *units, size_t longest_side) {
    wb_vec2 low = units->count ? units->positions[0] : (wb_vec2){0, 0};
    wb_vec2 high = low;
    for (const wb_vec2 *at = units->positions; at < units->positions + units->count; at++) {
        low = (wb_vec2){MIN(low.x, at->x), MIN(low.y, at->y)};
        high = (wb_vec2){MAX(high.x, at->x), MAX(high.y, at->y)};
    }
    const double width = (double)high.x - low.x;
    const double height = (double)high.y - low.y;
    canvas c = {.left = low.x, .top = low.y, .margin = floor((double)longest_side / 64) + 1};
    c.scale =
        width + height > 0 ? ((double)longest_side - 2 * c.margin - 1) / MAX(width, height) : 0;
    c.width = (size_t)(width * c.scale + 2 * c.margin + 1);
    c.height = (size_t)(height * c.scale + 2 * c.margin + 1);
    c.pixels = g_malloc0(3 * c.width * c.height);
    return c;
}

static wb_vec2 on_canvas(const canvas *c, wb_vec2 at) {
    return (wb_vec2){(float)((at.x - c->left) * c->scale + c->margin),
                     (float)((at.y - c->top) * c->scale + c->margin)};
}

static void plot(const canvas *c, float x, float y, const uint8_t *rgb) {
    memcpy(c->pixels + 3 * ((size_t)y * c->width + (size_t)x), rgb, 3);
}

/* Returns its length in pixels. */
static size_t line(const canvas *c, const units_picture *p, wb_pair pair, bool draws) {
    static const uint8_t GREY[] = {110, 110, 110};
    const wb_vec2 a = on_canvas(c, p->units.positions[pair.a]);
    const wb_vec2 b = on_canvas(c, p->units.positions[pair.b]);
    const size_t steps = (size_t)MAX(fabsf(b.x - a.x), fabsf(b.y - a.y)) + 1;
    for (size_t i = 0; draws && i <= steps; i++) {
        const float share = (float)i / (float)steps;
        plot(c, a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share, GREY);
    }
    return steps;
}

static void draw_dots(const canvas *c, const wb_units *units) {
    const int radius = (int)MIN(c->margin / 6, c->margin * 8 / sqrt((double)units->count + 1));
    for (size_t i = 0; i < units->count; i++) {
        const wb_vec2 at = on_canvas(c, units->positions[i]);
        uint8_t rgb[3];
        label_colour(units->teams[i] + 1U, rgb);
        for (int dy = -radius; dy <= radius; dy++)
            for (int dx = -radius; dx <= radius; dx++)
                if (dx * dx + dy * dy <= radius * radius + radius)
                    plot(c, at.x + (float)dx, at.y + (float)dy, rgb);
    }
}

static void copy_row(const void *subject, size_t y, uint8_t *pixels) {
    const canvas *c = subject;
    memcpy(pixels, c->pixels + 3 * y * c->width, 3 * c->width);
}

bool write_scatter(FILE *file, const void *content, GError **error) {
    const units_picture *p = content;
    const canvas c = fit(&p->units, p->longest_side);
    g_autofree uint8_t *pixels = c.pixels;
    double ink = 0;
    for (size_t i = 0; i < p->pair_count; i++)
        ink += (double)line(&c, p, p->pairs[i], false);
    for (size_t i = 0; i < p->pair_count; i += (size_t)(ink / MOST_INK) + 1)
        line(&c, p, p->pairs[i], true);
    draw_dots(&c, &p->units);
    return pixels && write_png(file, &(picture){c.width, c.height, PIXEL_RGB, copy_row, &c}, error);
}
