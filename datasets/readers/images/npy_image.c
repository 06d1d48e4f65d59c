/* A NumPy array as an image: rows, columns and perhaps channels. Its full scale is that of its
 * type, or for floats and wide integers the least usual one that holds its values. */
#include "readers/images/npy_image.h"

#include "readers/images/image.h"

#include <math.h>

typedef struct shape {
    size_t height, width, channels;
} shape;

static void read_samples(const npy_array *a, shape s, size_t y, double *values) {
    if (!a->is_stacked || !a->by_columns) {
        npy_read_row(a, a->is_stacked ? y * s.width : y, 0, s.width * s.channels, values);
        return;
    }
    for (size_t x = 0; x < s.width; x++)
        npy_read_row(a, y * s.width + x, 0, s.channels, values + x * s.channels);
}

/* Returns 0 if a value is no sample. */
static double find_full_scale(const npy_array *a, shape s, double *row) {
    if (a->type == 'b')
        return 1;
    if (a->type == 'u' && a->item_bytes <= 2)
        return a->item_bytes == 1 ? UINT8_MAX : UINT16_MAX;
    double highest = 0;
    for (size_t y = 0; y < s.height; y++) {
        read_samples(a, s, y, row);
        for (size_t i = 0; i < s.width * s.channels; i++) {
            if (!(row[i] >= 0 && row[i] <= UINT16_MAX))
                return 0;
            highest = MAX(highest, row[i]);
        }
    }
    if (a->type == 'f' && highest <= 1)
        return 1;
    return highest <= UINT8_MAX ? UINT8_MAX : UINT16_MAX;
}

bool npy_read_image(const npy_array *a, const json_t *values, bundle *world, GError **error) {
    const shape s =
        a->is_stacked ? (shape){a->layers, a->rows, a->columns} : (shape){a->rows, a->columns, 1};
    g_assert(s.channels >= 1 && s.channels <= 4);
    g_autofree double *row = g_new(double, (s.height ? s.width * s.channels : 0) + 1);
    const double full_scale = find_full_scale(a, s, row);
    if (full_scale == 0)
        return fail(error, "as an image, its values must be from 0 to %d", UINT16_MAX);
    const double factor = full_scale == 1 ? UINT16_MAX : 1;
    g_auto(image_reader) r = {};
    if (!image_begin(&r, values,
                     (pixel_format){s.channels, .full_scale = (uint32_t)(full_scale * factor)},
                     s.width, s.height, world, error))
        return false;
    for (size_t y = 0; y < s.height; y++) {
        read_samples(a, s, y, row);
        for (size_t i = 0; i < s.width * s.channels; i++)
            r.samples[i] = (uint16_t)MAX(MIN(row[i], full_scale) * factor + 0.5, row[i] > 0);
        image_take_row(&r);
    }
    return image_finish(&r, error);
}
