/* What library users get. `chunked` starts with the 3x3 test of `local`, so no kind of edit calls
 * for another kernel. */
#include "compartments/chunked/chunked.h"

const wb_kernel WB_PER_ISA(wb_compartments_auto) = {
    .spec = "compartments",
    .name = "auto",
    .summary = "the default: chunked",
    .isa = WB_VARIANT_ISA,
    .features = WB_COMPARTMENTS_ALL,
    .functions = &chunked_functions,
};
