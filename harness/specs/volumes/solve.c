/* `solve volumes`: the ids of the points, or a picture of a level slice. */
#include "specs/volumes/volumes.h"
#include "writers/writers.h"

typedef struct slice {
    const wb_volume_index *index;
    wb_point3 corner; /* the upper left one */
    double pixel;
    size_t width;
} slice;

static void draw_row(const void *subject, size_t y, uint8_t *pixels) {
    const slice *s = subject;
    wb_vec3 points[PICTURE_SIDE + 1];
    uint32_t ids[PICTURE_SIDE + 1];
    for (size_t x = 0; x < s->width; x++)
        points[x] = narrowed(wb_plus(s->corner, (wb_point3){((double)x + 0.5) * s->pixel,
                                                            -((double)y + 0.5) * s->pixel, 0}));
    assert_ok(wb_volumes_find(s->index, points, s->width, ids));
    for (size_t x = 0; x < s->width; x++)
        label_colour(ids[x], pixels + 3 * x);
}

static bool draw_slice(const spec_setup *setup, const wb_volume_index *index, const char *path,
                       json_t *summary, GError **error) {
    static const param level = {"slice", PARAM_REAL, .least = -1e15, .most = 1e15};
    const char *given = json_text_at(setup->params, "slice");
    g_autoptr(json_t) z = *given ? param_parse(&level, given, error) : nullptr;
    g_auto(survey) town = {};
    if ((*given && !z) || !survey_make(scene_volumes(setup->worlds), &town, error))
        return false;
    const wb_point3 size = wb_minus(town.box.high, town.box.low);
    const wb_point3 middle = g_array_index(town.middles, wb_point3, town.middles->len / 2);
    const double origin = setup->worlds->coordinates.origin.z;
    slice s = {index,
               {town.box.low.x, town.box.high.y, z ? json_number_value(z) - origin : middle.z},
               .pixel = MAX(MAX(size.x, size.y), 1e-30) / PICTURE_SIDE};
    s.width = MAX(1, (size_t)(size.x / s.pixel));
    json_object_set_new(summary, "slice", z ? json_incref(z) : json_real(origin + middle.z));
    return file_write(
        path, write_png,
        &(picture){s.width, MAX(1, (size_t)(size.y / s.pixel)), PIXEL_RGB, draw_row, &s}, error);
}

json_t *volumes_solve(const spec_setup *setup, const char *path, GError **error) {
    static const file_format formats[] = {{".npy", write_npy_list}, {".png", write_png}, {0}};
    file_writer *writer = path ? file_writer_for(path, formats, "ids are", error) : nullptr;
    const wb_volumes volumes = scene_volumes(setup->worlds);
    const array *points = scene_queries(setup->worlds);
    wb_volumes_options options = wb_volumes_default_options();
    options.common = setup->options;
    g_autoptr(wb_volume_index) index = nullptr;
    g_auto(bundle) output = {};
    const array *ids =
        path && !writer ? nullptr : bundle_add(&output, points->rows, 1, sizeof(uint32_t), error);
    if (!ids || !succeeded(wb_volumes_create(&options, &index), error) ||
        !scene_built(wb_volumes_build(index, &volumes, nullptr), volumes, error) ||
        !succeeded(wb_volumes_find(index, points->data, points->rows, ids->data), error) ||
        !volumes_settle_in_double(setup->worlds, ids->data, error))
        return nullptr;
    json_int_t inside = 0;
    for (size_t i = 0; i < ids->rows; i++)
        inside += ((const uint32_t *)ids->data)[i] != WB_OUTSIDE;
    g_autoptr(json_t) summary = json_pack("{sI sI sI}", "volumes", (json_int_t)volumes.count,
                                          "points", (json_int_t)ids->rows, "inside", inside);
    if (path && !(writer == write_png ? draw_slice(setup, index, path, summary, error)
                                      : file_write(path, writer, ids, error)))
        return nullptr;
    return g_steal_pointer(&summary);
}
