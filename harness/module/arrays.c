/* The calls of bench.h that read or fill whole arrays. */
#include "module/job.h"
#include "writers/writers.h"

#include <math.h>

static double item_at(const array *a, size_t x, size_t y) {
    union {
        uint64_t bits;
        double wide;
        float narrow;
    } as = {};
    memcpy(&as, (const char *)wb_row(a, y) + x * a->item_bytes, a->item_bytes);
    const size_t unused = 64 - 8 * a->item_bytes;
    if (a->type == WB_FLOAT)
        return unused ? as.narrow : as.wide;
    return a->type == WB_SIGNED ? (double)((int64_t)(as.bits << unused) >> unused)
                                : (double)as.bits;
}

void wb_poison(wb_job *job) {
    const bundle *outputs = &host_of(job)->outputs;
    for (const array *a = outputs->arrays; a < outputs->arrays + outputs->count; a++)
        for (size_t y = 0; y < a->rows; y += a->stride == a->columns ? a->rows : 1)
            memset(wb_row(a, y), WB_POISON,
                   a->stride == a->columns ? array_bytes(a) : a->columns * a->item_bytes);
}

bool wb_expect_equal(wb_job *job, const wb_array *found, const wb_array *right, size_t rows,
                     const char *noun) {
    g_assert(found->columns == right->columns && found->item_bytes == right->item_bytes &&
             rows <= MIN(found->rows, right->rows));
    for (size_t y = 0; y < rows; y++) {
        const size_t x = array_difference(
            &(array){wb_row(right, y), 1, right->columns, .item_bytes = right->item_bytes},
            wb_row(found, y));
        if (x == SIZE_MAX)
            continue;
        g_autofree char *place = found->columns == 1 ? g_strdup_printf("item %zu", y)
                                                     : g_strdup_printf("cell (%zu, %zu)", x, y);
        if (found->type == WB_RECORD)
            return wb_fail(job, "%s has the wrong %s", place, noun);
        return wb_fail(job, "%s has %s %.17g, not %.17g", place, noun, item_at(found, x, y),
                       item_at(right, x, y));
    }
    return true;
}

static bool write_csv(FILE *file, const void *content, GError **) {
    const array *a = content;
    for (size_t y = 0; y < a->rows; y++)
        for (size_t x = 0; x < a->columns; x++)
            fprintf(file, "%.*g%c", a->type == WB_FLOAT && a->item_bytes == 4 ? 9 : 17,
                    item_at(a, x, y), x + 1 < a->columns ? ',' : '\n');
    return true;
}

typedef struct shading {
    const array *values;
    double least, most;
} shading;

static void shade_row(const void *subject, size_t y, uint8_t *pixels) {
    const shading *s = subject;
    for (size_t x = 0; x < s->values->columns; x++)
        pixels[x] = (uint8_t)fmin(
            fmax(255 * (item_at(s->values, x, y) - s->least) / (s->most - s->least), 0), 255);
}

static bool write_shaded(FILE *file, const void *content, GError **error) {
    shading s = {content, INFINITY, -INFINITY};
    for (size_t y = 0; y < s.values->rows; y++) {
        for (size_t x = 0; x < s.values->columns; x++) {
            const double value = item_at(s.values, x, y);
            if (isfinite(value))
                s = (shading){content, fmin(s.least, value), fmax(s.most, value)};
        }
    }
    return write_png(file, &(picture){s.values->columns, s.values->rows, PIXEL_GREY, shade_row, &s},
                     error);
}

bool wb_save(wb_job *job, const wb_array *saved, const char *path) {
    static const file_format formats[] = {
        {".npy", write_npy}, {".csv", write_csv}, {".png", write_shaded}, {0}};
    if (saved->type == WB_RECORD)
        return wb_fail(job, "%s holds records, which only a `solve` of the spec's own can save",
                       saved->name);
    file_writer *writer = file_writer_for(path, formats, "an array is", job_error(job));
    return writer && file_write(path, writer, saved, job_error(job));
}
