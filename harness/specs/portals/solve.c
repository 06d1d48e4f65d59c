/* `solve portals`: the ids of the tour's last frame, or its picture. */
#include "specs/portals/portals.h"
#include "writers/writers.h"

typedef struct seen {
    const array *ids;
    const float *depths;
} seen;

/* Depths are linear on a flat wall. */
static bool is_crease(const float *depth, ptrdiff_t step) {
    return isfinite(*depth) && !(fabsf(depth[-step] - 2 * *depth + depth[step]) <= 2e-5F * *depth);
}

static void draw_row(const void *subject, size_t y, uint8_t *pixels) {
    const seen *s = subject;
    const size_t width = s->ids->columns;
    for (size_t x = 0; x < width; x++, pixels += 3) {
        const uint32_t id = ((const uint32_t *)s->ids->data)[y * width + x];
        const float *depth = s->depths + y * width + x;
        label_colour(id, pixels);
        if (id == WB_OUTSIDE)
            memset(pixels, *depth > 0 && isfinite(*depth) ? 190 : 235, 3);
        if ((x > 0 && x + 1 < width && is_crease(depth, 1)) ||
            (y > 0 && y + 1 < s->ids->rows && is_crease(depth, (ptrdiff_t)width)))
            for (int i = 0; i < 3; i++)
                pixels[i] /= 2;
    }
}

static size_t count_volumes_shown(const array *ids) {
    g_autoptr(GHashTable) shown = g_hash_table_new(g_int_hash, g_int_equal);
    uint32_t *all = ids->data;
    for (size_t i = 0; i < ids->rows * ids->columns; i++)
        if (i == 0 || all[i] != all[i - 1])
            g_hash_table_add(shown, &all[i]);
    return g_hash_table_size(shown);
}

json_t *portals_solve(const spec_setup *setup, const char *path, GError **error) {
    static const file_format formats[] = {{".npy", write_npy}, {".png", write_png}, {0}};
    file_writer *writer = path ? file_writer_for(path, formats, "ids are", error) : nullptr;
    const array *tour = tour_of(setup->worlds);
    const size_t frame = tour[TOUR_SHOTS].rows - 1;
    const wb_view *view = view_of(tour, frame);
    g_autoptr(wb_portal_finder) finder = nullptr;
    g_auto(bundle) output = {};
    const seen s = {path && !writer
                        ? nullptr
                        : bundle_add(&output, view->height, view->width, sizeof(uint32_t), error),
                    depths_of(tour, frame)};
    wb_visible visible;
    if (!s.ids || !succeeded(portals_open(&setup->options, tour, &finder), error) ||
        !succeeded(wb_portals_walk(finder, view, &visible), error) ||
        !succeeded(wb_portals_bin(finder, nullptr), error) ||
        !succeeded(wb_portals_resolve(finder, &(wb_portal_images){s.depths, .ids = s.ids->data}),
                   error))
        return nullptr;
    const picture drawn = {view->width, view->height, PIXEL_RGB, draw_row, &s};
    if (path &&
        !file_write(path, writer, writer == write_png ? (const void *)&drawn : s.ids, error))
        return nullptr;
    return json_pack("{sI sI sI sI sI}", "pixels", (json_int_t)tour[TOUR_DEPTHS].columns, "portals",
                     (json_int_t)tour[TOUR_PORTALS].rows, "visible_portals",
                     (json_int_t)visible.portal_count, "visible_volumes",
                     (json_int_t)visible.volume_count, "volumes_shown",
                     (json_int_t)count_volumes_shown(s.ids));
}
