#include "neighbors/simd/sorted.h"

static const wb_neighbors_functions functions = {
    grid_build, grid_move, grid_pairs, grid_within, grid_nearest, grid_candidates, grid_destroy};

const wb_kernel WB_PER_ISA(wb_neighbors_simd) = {
    .spec = "neighbors",
    .name = "simd",
    .summary = "a sorted grid, tested a vector at a time",
    .isa = WB_VARIANT_ISA,
    .threading = WB_THREADED,
    .features = WB_NEIGHBORS_CHECKS_UNITS,
    .functions = &functions,
};
