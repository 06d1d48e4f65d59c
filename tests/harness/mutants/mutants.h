/* Each file here is a plug-in for one spec: a plain kernel, and *mutants* of it that each have one
 * plausible fault. The kernel `faithful` has none. test_mutants.c expects `check` to pass that one,
 * and to fail every other whose name starts with `mutant-`. */
#ifndef TESTS_HARNESS_MUTANTS_MUTANTS_H
#define TESTS_HARNESS_MUTANTS_MUTANTS_H

#include <worldbench/bench.h>

/* Takes the addresses of the descriptors. */
#define MUTANTS(...)                                                                               \
    const wb_module worldbench_module = {                                                          \
        WB_PLUGIN_ABI, .kernels = (const wb_kernel *const[]){__VA_ARGS__, nullptr}}

/* The table of one of the library's kernels, for a mutant to wrap. */
static inline const void *functions_of(const char *spec, const char *kernel) {
    return wb_find_kernel(wb_builtin_kernels(), spec, kernel, WB_ISA_BASELINE)->functions;
}

#endif
