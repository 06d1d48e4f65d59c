/* What the tests of every spec's kernels need: the kernels, and an allocator that counts and fails.
 */
#ifndef TESTS_SUPPORT_LIBRARY_H
#define TESTS_SUPPORT_LIBRARY_H

#include "support/testing.h"

#include <stdlib.h>
#include <string.h>
#include <worldbench/kernel.h>

constexpr int MOST_KERNELS = 32;

typedef struct kernel_set {
    const wb_kernel *kernels[MOST_KERNELS];
    size_t count;
} kernel_set;

/* Every variant that this CPU runs, that gives answers and that has these features. */
static inline kernel_set kernels_of(const char *spec, uint32_t features) {
    const wb_kernel_list all = wb_builtin_kernels();
    kernel_set set = {};
    for (size_t i = 0; i < all.count; i++) {
        const wb_kernel *kernel = all.kernels[i];
        if (strcmp(kernel->spec, spec) == 0 && kernel->role == WB_ROLE_KERNEL &&
            (kernel->features & features) == features && wb_isa_available(kernel->isa))
            set.kernels[set.count++] = kernel;
    }
    assert_true(set.count > 1);
    return set;
}

/* Allocation number `failing`, from 1, fails. */
typedef struct ledger {
    size_t allocations, bytes_held, most_bytes_held, failing;
} ledger;

/* New memory is garbage, as an engine's would be. */
static inline void *counted_allocate(void *user, size_t bytes) {
    ledger *book = user;
    if (++book->allocations == book->failing)
        return nullptr;
    book->bytes_held += bytes;
    if (book->bytes_held > book->most_bytes_held)
        book->most_bytes_held = book->bytes_held;
    return memset(malloc(bytes), 0xA5, bytes);
}

static inline void counted_release(void *user, void *block, size_t bytes) {
    ((ledger *)user)->bytes_held -= bytes;
    free(block);
}

static inline wb_allocator counted_allocator(ledger *book) {
    return (wb_allocator){counted_allocate, counted_release, book};
}

#endif
