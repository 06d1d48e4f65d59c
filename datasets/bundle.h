/* A few flat arrays. Worlds and answers both take this form, so the harness can hash them and hand
 * them to a worker without knowing what they mean. */
#ifndef DATASETS_BUNDLE_H
#define DATASETS_BUNDLE_H

#include "coordinates.h"
#include "support/errors.h"

#include <worldbench/bench.h>

typedef wb_array array;

constexpr int BUNDLE_MAX_ARRAYS = 24;

/* Asked before a world grows to so many bytes, with `passing` more while it is read. A small file
 * can declare a vast world, which is then refused before its memory is taken. */
typedef struct size_guard {
    bool (*admits)(const void *user, double bytes, double passing, GError **error); /* or NULL */
    const void *user;
} size_guard;

/* All zeros is an empty bundle. Only the arrays are hashed, and handed to workers. */
typedef struct bundle {
    array arrays[BUNDLE_MAX_ARRAYS];
    size_t count;
    coordinates coordinates;
    const char *open_rule; /* of a world that was an image: which pixels are open */
    size_guard guard;
} bundle;

static inline size_t array_bytes(const array *a) {
    return a->rows * a->columns * a->item_bytes;
}

/* The index of the first element that differs from its like at `other`, or SIZE_MAX. */
size_t array_difference(const array *a, const void *other);

/* Untouched memory, aligned to a cache line, for free(). A large block asks for huge pages. */
void *block_new(size_t bytes, GError **error);

/* Whether its guard allows so many further bytes while it is read. */
bool bundle_admits(const bundle *b, double passing, GError **error);

/* Adds an array whose contents are still to be written, or returns NULL. */
array *bundle_add(bundle *b, size_t rows, size_t columns, size_t item_bytes, GError **error);

/* The array of this name, or NULL. */
array *bundle_find(const bundle *b, const char *name);

/* Adds a column with the elements of a GArray, or returns NULL. */
array *bundle_add_copy(bundle *b, GArray *elements, GError **error);

/* Adds some of the rows, or of the columns, of an array. */
bool bundle_add_part(bundle *b, const array *whole, bool of_columns, size_t first, size_t count);

/* For a world that starts with a list and the ends of its parts, as uint32_t: how many parts it
 * has, and some of them. */
size_t bundle_parts(const bundle *world, int axis);
bool bundle_crop_parts(const bundle *world, int axis, size_t first, size_t count, bundle *some);

/* Frees all but the first `count` arrays. */
void bundle_truncate(bundle *b, size_t count);

size_t bundle_bytes(const bundle *b);

/* Frees what bundle_add made. */
void bundle_clear(bundle *b);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(bundle, bundle_clear)

#endif
