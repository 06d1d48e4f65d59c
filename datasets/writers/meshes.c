/* Solids as a Wavefront OBJ file, or drawn from above at an angle. */
#include "solids.h"
#include "writers/canvas.h"

bool write_obj(FILE *file, const void *content, GError **error) {
    (void)error;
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

static double nearness(const wb_solid *s) {
    const wb_box box = wb_box_of(s->corners, s->corner_count);
    return wb_dot(TO_THE_EYE, wb_plus(box.low, box.high));
}

typedef struct layer {
    double nearness;
    uint32_t solid;
} layer;

static int far_first(const void *one, const void *other) {
    const double difference = ((const layer *)one)->nearness - ((const layer *)other)->nearness;
    return (difference > 0) - (difference < 0);
}

static void draw_solid(const canvas *c, const wb_solid *s, uint32_t number) {
    g_autofree wb_point2 *outline = g_new(wb_point2, s->corner_count);
    for (const wb_face *f = s->faces; f < s->faces + s->face_count; f++) {
        if (wb_dot(f->plane.normal, TO_THE_EYE) <= 0)
            continue;
        for (uint32_t k = 0; k < f->count; k++)
            outline[k] = seen(s->corners[s->loops[f->first + k]]);
        uint8_t rgb[3];
        label_colour(number, rgb);
        for (int k = 0; k < 3; k++)
            rgb[k] = (uint8_t)(rgb[k] * (0.6 + 0.39 * wb_dot(f->plane.normal, TO_THE_LIGHT)));
        canvas_fill_convex(c, outline, f->count, rgb);
    }
}

bool write_meshes_png(FILE *file, const void *content, GError **error) {
    const meshes *all = content;
    g_autoptr(GArray) layers = g_array_new(FALSE, FALSE, sizeof(layer));
    canvas c = {0};
    for (uint32_t i = 0; i < all->count; i++) {
        const wb_solid *s = &all->solids[i];
        for (uint32_t k = 0; k < s->corner_count; k++)
            canvas_include(&c, seen(s->corners[k]));
        if (s->status == WB_SOLID)
            g_array_append_vals(layers, &(layer){nearness(s), i}, 1);
    }
    g_array_sort(layers, far_first);
    canvas_start(&c, all->longest_side, true);
    for (guint i = 0; i < layers->len; i++) {
        const uint32_t solid = g_array_index(layers, layer, i).solid;
        draw_solid(&c, &all->solids[solid], solid + 1);
    }
    return canvas_finish(&c, file, error);
}
