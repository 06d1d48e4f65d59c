/* Solids as a Wavefront OBJ file, or drawn from above at an angle. */
#include "solids.h"
#include "writers/canvas.h"

bool write_obj(FILE *file, const void *content, GError **) {
    const meshes *all = content;
    size_t first = 1;
    for (size_t i = 0; i < all->count; first += all->solids[i++].corner_count) {
        const wb_solid *s = &all->solids[i];
        if (s->status == WB_SOLID)
            fprintf(file, "o solid_%zu\n", i + 1);
        for (const wb_point3 *p = s->corners; p && p < s->corners + s->corner_count; p++)
            fprintf(file, "v %.15g %.15g %.15g\n", p->x, p->y, p->z);
        for (const wb_face *f = s->faces; f && f < s->faces + s->face_count; f++) {
            fputc('f', file);
            for (uint32_t k = 0; k < f->count; k++)
                fprintf(file, " %zu", first + s->loops[f->first + k]);
            fputc('\n', file);
        }
    }
    return true;
}

static const wb_point3 RIGHT = {0.96, 0.28, 0};
static const wb_point3 UP = {-0.224, 0.768, 0.6};
static const wb_point3 TO_THE_EYE = {0.168, -0.576, 0.8};
static const wb_point3 TO_THE_LIGHT = {-0.36, -0.48, 0.8};

static wb_point2 seen(wb_point3 p) {
    return (wb_point2){wb_dot(RIGHT, p), wb_dot(UP, p)};
}

static void draw_solid(canvas *c, const wb_solid *s, uint32_t number) {
    g_autofree wb_point2 *outline = g_new(wb_point2, s->corner_count);
    for (const wb_face *f = s->faces; f < s->faces + s->face_count; f++) {
        if (wb_dot(f->plane.normal, TO_THE_EYE) <= 1e-3)
            continue;
        for (uint32_t k = 0; k < f->count; k++)
            outline[k] = seen(s->corners[s->loops[f->first + k]]);
        uint8_t rgb[3];
        label_colour(number, rgb);
        for (int k = 0; k < 3; k++)
            rgb[k] = (uint8_t)(rgb[k] * (0.6 + 0.39 * wb_dot(f->plane.normal, TO_THE_LIGHT)));
        const wb_point2 across = seen(f->plane.normal);
        const wb_plane turned = {{across.x, across.y, wb_dot(TO_THE_EYE, f->plane.normal)},
                                 f->plane.offset};
        canvas_fill_convex(c, outline, f->count, &turned, rgb);
    }
}

bool write_meshes_png(FILE *file, const void *content, GError **error) {
    const meshes *all = content;
    canvas c = {};
    for (size_t i = 0; i < all->count; i++)
        for (uint32_t k = 0; k < all->solids[i].corner_count; k++)
            canvas_include(&c, seen(all->solids[i].corners[k]));
    canvas_start(&c, all->longest_side, true);
    for (uint32_t i = 0; i < all->count; i++)
        if (all->solids[i].status == WB_SOLID)
            draw_solid(&c, &all->solids[i], i + 1);
    return canvas_finish(&c, file, error);
}
