/* Units as dots and pairs as lines, with y growing downwards as on a grid. */
#include "units.h"
#include "writers/canvas.h"

#include <math.h>

static wb_point2 place_of(const wb_units *units, size_t unit) {
    return (wb_point2){units->positions[unit].x, units->positions[unit].y};
}

static void draw_pairs(const canvas *c, const units_picture *p) {
    static const uint8_t GREY[] = {110, 110, 110};
    /* Past this many pixels of line, only some pairs are drawn. The rest would change nothing. */
    constexpr double MOST_INK = 1e8;
    double ink = 0;
    for (const wb_pair *pair = p->pairs; pair < p->pairs + p->pair_count; pair++)
        ink += (double)canvas_steps(c, place_of(&p->units, pair->a), place_of(&p->units, pair->b));
    for (size_t i = 0; i < p->pair_count; i += (size_t)(ink / MOST_INK) + 1)
        canvas_line(c, place_of(&p->units, p->pairs[i].a), place_of(&p->units, p->pairs[i].b),
                    GREY);
}

bool write_scatter(FILE *file, const void *content, GError **error) {
    const units_picture *p = content;
    canvas c = {};
    for (size_t i = 0; i < p->units.count; i++)
        canvas_include(&c, place_of(&p->units, i));
    canvas_start(&c, p->longest_side, false);
    draw_pairs(&c, p);
    const int radius = (int)MIN(c.margin / 6, c.margin * 8 / sqrt((double)p->units.count + 1));
    for (size_t i = 0; i < p->units.count; i++) {
        uint8_t rgb[3];
        label_colour(p->units.teams[i] + 1U, rgb);
        canvas_dot(&c, place_of(&p->units, i), radius, rgb);
    }
    return canvas_finish(&c, file, error);
}
