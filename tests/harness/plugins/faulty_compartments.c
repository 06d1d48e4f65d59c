/* Kernels of `compartments` that are each wrong in one way. */
#include "compartments/flat.h"

static const wb_compartments_functions *local(void) {
    return wb_find_kernel(wb_builtin_kernels(), "compartments", "local", WB_ISA_BASELINE)
        ->functions;
}

static wb_status never_splits(void *state, const wb_flips *flips) {
    for (size_t i = 0; i < flips->closed_count; i++)
        wb_flat_block(state, flips->closed[i]);
    wb_flat_open(state, flips);
    return WB_OK;
}

static wb_status miscounts(void *state, const wb_flips *flips) {
    const wb_status status = local()->edit(state, flips);
    if (flips->opened_count)
        wb_ledger_grow(((wb_flat *)state)->ledger, wb_flat_find(state, flips->opened[0]));
    return status;
}

static wb_status as_local(void *state, const wb_flips *flips) {
    return local()->edit(state, flips);
}

static void all_connect(const void *, const wb_cell *, size_t pairs, bool *connected) {
    for (size_t i = 0; i < pairs; i++)
        connected[i] = true;
}

static wb_ledger_slot all_one(const void *state, wb_cell tile) {
    return wb_flat_find(state, tile) != 0;
}

/* clang-format off */
#define KERNEL(name, ...)                                                                          \
    &(const wb_kernel){"compartments", name, "a test", .features = WB_COMPARTMENTS_ALL,            \
                       .functions = &(const wb_compartments_functions){wb_flat_build, __VA_ARGS__}}

static const wb_kernel *const kernels[] = {
    KERNEL("never_splits", never_splits, .find = wb_flat_find),
    KERNEL("miscounts", miscounts, .find = wb_flat_find),
    KERNEL("all_connect", as_local, wb_flat_find, .connected_each = all_connect),
    KERNEL("all_one", as_local, .find = all_one),
};
/* clang-format on */

const wb_plugin worldbench_plugin = {WB_PLUGIN_ABI, {kernels, sizeof kernels / sizeof kernels[0]}};
