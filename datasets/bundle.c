#include "bundle.h"

#include <stdckdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <worldbench/geometry.h>

constexpr int CACHE_LINE = 64;
constexpr int HUGE_PAGE = 2 << 20;

size_t array_difference(const array *a, const void *other) {
    if (array_bytes(a) == 0 || memcmp(a->data, other, array_bytes(a)) == 0)
        return SIZE_MAX;
    size_t byte = 0;
    while (((const uint8_t *)a->data)[byte] == ((const uint8_t *)other)[byte])
        byte++;
    return byte / a->item_bytes;
}

void *block_new(size_t bytes, GError **error) {
    const bool huge = bytes >= HUGE_PAGE;
    void *block;
    if (posix_memalign(&block, huge ? HUGE_PAGE : CACHE_LINE, MAX(bytes, 1)) != 0) {
        g_autofree char *size = g_format_size(bytes);
        set_error(error, "out of memory for %s", size);
        return nullptr;
    }
    if (huge)
        madvise(block, bytes, MADV_HUGEPAGE);
    return block;
}

bool bundle_admits(const bundle *b, double passing, GError **error) {
    return !b->guard.admits ||
           b->guard.admits(b->guard.user, (double)bundle_bytes(b), passing, error);
}

array *bundle_add(bundle *b, size_t rows, size_t columns, size_t item_bytes, GError **error) {
    g_assert(b->count < BUNDLE_MAX_ARRAYS);
    array added = {nullptr, rows, columns, item_bytes, .stride = columns};
    size_t bytes;
    if (ckd_mul(&bytes, rows, columns) || ckd_mul(&bytes, bytes, item_bytes))
        bytes = SIZE_MAX;
    if (b->guard.admits &&
        !b->guard.admits(b->guard.user, (double)bundle_bytes(b) + (double)bytes, 0, error))
        return nullptr;
    added.data = block_new(bytes, error);
    if (!added.data)
        return nullptr;
    b->arrays[b->count] = added;
    return &b->arrays[b->count++];
}

array *bundle_find(const bundle *b, const char *name) {
    for (size_t i = 0; i < b->count; i++)
        if (g_strcmp0(b->arrays[i].name, name) == 0)
            return (array *)&b->arrays[i];
    return nullptr;
}

size_t bundle_bytes(const bundle *b) {
    size_t bytes = 0;
    for (size_t i = 0; i < b->count; i++)
        bytes += array_bytes(&b->arrays[i]);
    return bytes;
}

array *bundle_add_copy(bundle *b, GArray *elements, GError **error) {
    array *added = bundle_add(b, elements->len, 1, g_array_get_element_size(elements), error);
    if (added && elements->len)
        memcpy(added->data, elements->data, array_bytes(added));
    return added;
}

bool bundle_add_part(bundle *b, const array *whole, bool of_columns, size_t first, size_t count) {
    const array *part = bundle_add(b, of_columns ? whole->rows : count,
                                   of_columns ? count : whole->columns, whole->item_bytes, nullptr);
    const size_t start = of_columns ? first : first * whole->columns;
    for (size_t y = 0; part && y < part->rows; y++)
        memcpy((char *)part->data + y * part->columns * part->item_bytes,
               (const char *)whole->data + (start + y * whole->columns) * part->item_bytes,
               part->columns * part->item_bytes);
    return part;
}

size_t bundle_parts(const bundle *world, int axis) {
    return axis ? 0 : world->arrays[1].rows;
}

bool bundle_crop_parts(const bundle *world, int, size_t first, size_t count, bundle *some) {
    const uint32_t start = wb_start_of(world->arrays[1].data, first);
    if (!bundle_add_part(some, world->arrays, false, start,
                         wb_start_of(world->arrays[1].data, first + count) - start) ||
        !bundle_add_part(some, &world->arrays[1], false, first, count))
        return false;
    for (size_t i = 0; i < count; i++)
        ((uint32_t *)some->arrays[1].data)[i] -= start;
    return true;
}

void bundle_truncate(bundle *b, size_t count) {
    for (; b->count > count; b->arrays[b->count] = (array){})
        free(b->arrays[--b->count].data);
}

void bundle_clear(bundle *b) {
    bundle_truncate(b, 0);
    g_free(b->coordinates.as_read);
    b->coordinates = (coordinates){};
}
