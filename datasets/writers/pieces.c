/* Floor plans as white outlines round their coloured pieces, with y growing upwards. */
#include "plans.h"
#include "writers/canvas.h"

static void draw_ring(const canvas *c, const wb_point2 *points, size_t count, const uint8_t *rgb) {
    for (size_t i = 0; i < count; i++)
        canvas_line(c, points[i], points[(i + 1) % count], rgb);
}

static void draw_pieces(canvas *c, const wb_point2 *points, const wb_pieces *pieces) {
    const uint32_t total = wb_start_of(pieces->ends, pieces->count);
    g_autofree wb_point2 *corners = g_new0(wb_point2, total);
    for (uint32_t i = 0; i < total; i++)
        corners[i] = points[pieces->corners[i]];
    for (uint32_t piece = 0; piece < pieces->count; piece++) {
        const uint32_t start = wb_start_of(pieces->ends, piece);
        uint8_t rgb[3];
        label_colour(piece + 1, rgb);
        canvas_fill_convex(c, corners + start, pieces->ends[piece] - start, nullptr, rgb);
        draw_ring(c, corners + start, pieces->ends[piece] - start, (const uint8_t[]){40, 40, 40});
    }
}

bool write_plans_png(FILE *file, const void *content, GError **error) {
    const plans_picture *p = content;
    canvas c = {};
    for (uint32_t i = 0; i < wb_start_of(p->plans.ends, p->plans.count); i++)
        canvas_include(&c, p->plans.points[i]);
    canvas_start(&c, p->longest_side, true);
    for (size_t plan = 0; plan < p->plans.count; plan++) {
        const uint32_t start = wb_start_of(p->plans.ends, plan);
        if (p->pieces)
            draw_pieces(&c, p->plans.points + start, &p->pieces[plan]);
        draw_ring(&c, p->plans.points + start, p->plans.ends[plan] - start,
                  (const uint8_t[]){255, 255, 255});
    }
    return canvas_finish(&c, file, error);
}
