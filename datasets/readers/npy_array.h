/* NumPy's .npy, versions 1 to 3: a magic string, a header that is a Python dictionary, and the
 * elements. Any array of booleans, integers or floats can be read. */
#ifndef DATASETS_READERS_NPY_ARRAY_H
#define DATASETS_READERS_NPY_ARRAY_H

#include "support/errors.h"

#include <stdint.h>

typedef struct npy_array {
    GBytes *file;
    const uint8_t *elements;
    size_t bytes_left;
    guint64 layers, rows, columns;
    size_t item_bytes;
    char type; /* b, i, u or f */
    bool big_endian, by_columns, is_stacked;
} npy_array;

/* Reads the header, of three dimensions if `is_stacked` and else of two. Errors name the file. */
bool npy_open(npy_array *a, const char *path, bool is_stacked, GError **error);
void npy_clear(npy_array *a);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(npy_array, npy_clear)

/* Whether the file has all the elements. Check the limits on the shape first. */
bool npy_is_whole(const npy_array *a, const char *path, GError **error);

/* `count` elements of a row, from column x. Rows count on through the layers. */
void npy_read_row(const npy_array *a, size_t y, size_t x, size_t count, double *values);

#endif
