/* Runs simd_checks.c for each instruction set. This file is plain, so it runs on any CPU. */
#include "support/testing.h"

#include <worldbench/core.h>

/* CMake defines EACH_ISA as X(baseline) X(avx2) and so on. */
#define X(name)                                                                                    \
    void check_primitives_##name(void);                                                            \
    static void name(void **state) {                                                               \
        (void)state;                                                                               \
        wb_isa isa = WB_ISA_BASELINE;                                                              \
        assert_true(wb_isa_from_name(#name, &isa));                                                \
        if (!wb_isa_available(isa))                                                                \
            skip();                                                                                \
        check_primitives_##name();                                                                 \
    }
EACH_ISA
#undef X

int main(void) {
#define X(name) cmocka_unit_test(name),
    const struct CMUnitTest tests[] = {EACH_ISA};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
