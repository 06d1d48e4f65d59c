#include "worker/guarded_arrays.h"

#include <sys/mman.h>
#include <unistd.h>

constexpr size_t GAP_ITEMS = 3;

/* It is not 0, so a kernel that reads a gap finds open cells there. */
constexpr uint8_t FILLER = 0xA5;

const char *layout_text(array_layout layout) {
    static const char *const texts[] = {"with a guard page after each array",
                                        "with a guard page before each array",
                                        "with unaligned arrays and gaps between rows"};
    return texts[layout];
}

static size_t page_bytes(void) {
    return (size_t)sysconf(_SC_PAGESIZE);
}

/* From its first byte to its last. */
static size_t span_of(const array *a) {
    return a->rows && a->columns ? ((a->rows - 1) * a->stride + a->columns) * a->item_bytes : 0;
}

/* A mapping starts with its own length, on a page before the first guard. */
static void unmap(void *mapping) {
    munmap(mapping, *(const size_t *)mapping);
}

static bool place(array *a, uint32_t flags, array_layout layout, GPtrArray *mappings) {
    const array from = *a;
    const size_t page = page_bytes();
    if (layout == LAYOUT_STRIDED && flags & WB_STRIDED)
        a->stride += GAP_ITEMS;
    /* The least step that keeps its items aligned. */
    const size_t shift = layout == LAYOUT_STRIDED ? MIN(a->item_bytes & -a->item_bytes, 8) : 0;
    const size_t usable = (span_of(a) + shift + page - 1) / page * page;
    char *mapping = mmap(nullptr, usable + 3 * page, PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED)
        return false;
    *(size_t *)(void *)mapping = usable + 3 * page;
    g_ptr_array_add(mappings, g_bytes_new_with_free_func(mapping, 0, unmap, mapping));
    char *start = memset(mapping + 2 * page, FILLER, usable);
    a->data = start + (layout == LAYOUT_AT_END ? usable - span_of(a) : shift);
    for (size_t y = 0; from.data && a->columns && y < a->rows; y++)
        memcpy(wb_row(a, y), wb_row(&from, y), a->columns * a->item_bytes);
    return mprotect(start - page, page, PROT_NONE) == 0 &&
           mprotect(start + usable, page, PROT_NONE) == 0 &&
           (!from.data || mprotect(start, usable, PROT_READ) == 0);
}

bool guarded_arrays_place(host_job *h, array_layout layout, GPtrArray *mappings) {
    g_assert(h->is_borrowed);
    for (const wb_array_info *info = h->arrays; info->name; info++) {
        array *a = bundle_find(job_bundle_of(h, info), info->name);
        if (a && !(info->flags & WB_ANSWER) && !place(a, info->flags, layout, mappings))
            return wb_succeeded(&h->job, WB_OUT_OF_MEMORY);
    }
    return job_bind(h);
}

static bool is_filler(const uint8_t *from, const uint8_t *to) {
    while (from < to && *from == FILLER)
        from++;
    return from >= to;
}

bool guarded_arrays_check(host_job *h) {
    const size_t page = page_bytes();
    for (const array *a = h->outputs.arrays; a < h->outputs.arrays + h->outputs.count; a++) {
        const uint8_t *start = a->data;
        const uint8_t *end = start + span_of(a);
        if (!is_filler(start - (uintptr_t)start % page, start) ||
            !is_filler(end, end + -(uintptr_t)end % page))
            return wb_fail(&h->job, "it writes outside %s", a->name);
        for (size_t y = 1; a->columns && y < a->rows; y++)
            if (!is_filler((const uint8_t *)wb_row(a, y - 1) + a->columns * a->item_bytes,
                           wb_row(a, y)))
                return wb_fail(&h->job, "it writes between rows %zu and %zu of %s", y - 1, y,
                               a->name);
    }
    return true;
}
