/* `solve portals`: the ids of the tour's last frame, or its picture. */
#include "specs/portals/portals.h"
#include "writers/writers.h"

static const float *last_depths(const portals_arrays *a) {
    return wb_row(&a->depths, a->depths.rows - 1);
}

/* Whether two surfaces meet at a pixel. Depths are linear on a flat one. */
static bool is_crease(const float *depth, ptrdiff_t step) {
    return isfinite(*depth) && !(fabsf(depth[-step] - 2 * *depth + depth[step]) <= 2e-5F * *depth);
}

static void draw_row(const void *subject, size_t y, uint8_t *pixels) {
    const portals_arrays *a = subject;
    const size_t width = a->ids.columns;
    for (size_t x = 0; x < width; x++, pixels += 3) {
        const uint32_t id = ((const uint32_t *)a->ids.data)[y * width + x];
        const float *depth = last_depths(a) + y * width + x;
        label_colour(id, pixels);
        if (id == WB_OUTSIDE)
            memset(pixels, *depth > 0 && isfinite(*depth) ? 190 : 235, 3);
        if ((x > 0 && x + 1 < width && is_crease(depth, 1)) ||
            (y > 0 && y + 1 < a->ids.rows && is_crease(depth, (ptrdiff_t)width)))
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

bool portals_solve(wb_job *job, const char *path) {
    static const file_format formats[] = {{".npy", write_npy}, {".png", write_png}, {0}};
    file_writer *writer =
        path ? file_writer_for(path, formats, "ids are", job_error(job)) : nullptr;
    const portals_arrays *a = job->arrays;
    wb_portal_finder *finder = ((portals_state *)job->state)->frames->finder;
    const wb_portal_images images = {last_depths(a), .ids = a->ids.data};
    wb_visible visible;
    if ((path && !writer) ||
        !wb_succeeded(job, wb_portals_build(finder, a->portals.data, a->portals.rows)) ||
        !wb_succeeded(job,
                      wb_portals_walk(finder, &shot_of(a, a->shots.rows - 1)->view, &visible)) ||
        !wb_succeeded(job, wb_portals_bin(finder, nullptr)) ||
        !wb_succeeded(job, wb_portals_resolve(finder, &images)))
        return false;
    wb_report(job, "pixels", (double)a->depths.columns, nullptr);
    wb_report(job, "portals", (double)a->portals.rows, nullptr);
    wb_report(job, "visible_portals", visible.portal_count, nullptr);
    wb_report(job, "visible_volumes", visible.volume_count, nullptr);
    wb_report(job, "volumes_shown", (double)count_volumes_shown(&a->ids), nullptr);
    const picture drawn = {a->ids.columns, a->ids.rows, PIXEL_RGB, draw_row, a};
    return !path || file_write(path, writer, writer == write_png ? (const void *)&drawn : &a->ids,
                               job_error(job));
}
