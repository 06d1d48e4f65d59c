/* Which instruction sets this CPU runs. */
#include <stdlib.h>
#include <string.h>
#include <worldbench/core.h>

static const char *const isa_names[WB_ISA_COUNT] = {"baseline", "neon", "avx2", "avx512"};

const char *wb_isa_name(wb_isa isa) {
    return (unsigned)isa < WB_ISA_COUNT ? isa_names[isa] : "unknown";
}

bool wb_isa_from_name(const char *name, wb_isa *isa) {
    for (int level = 0; name && level < WB_ISA_COUNT; level++) {
        if (strcmp(name, isa_names[level]) == 0) {
            *isa = (wb_isa)level;
            return true;
        }
    }
    return false;
}

bool wb_isa_available(wb_isa isa) {
#if defined(__x86_64__)
    /* One test for each flag in cmake/Kernels.cmake. The builtin also asks the operating system
     * whether it saves the registers. */
#define HAS(feature) __builtin_cpu_supports(feature)
    __builtin_cpu_init();
    bool avx2 = HAS("avx2") && HAS("fma") && HAS("bmi") && HAS("bmi2") && HAS("popcnt");
    if (isa == WB_ISA_AVX2)
        return avx2;
    if (isa == WB_ISA_AVX512)
        return avx2 && HAS("avx512f") && HAS("avx512bw") && HAS("avx512cd") && HAS("avx512dq") &&
               HAS("avx512vl") && HAS("avx512vbmi") && HAS("avx512vbmi2") && HAS("avx512vpopcntdq");
#elif defined(__aarch64__)
    if (isa == WB_ISA_NEON)
        return true;
#endif
    return isa == WB_ISA_BASELINE;
}

wb_isa wb_isa_default(void) {
    wb_isa isa = WB_ISA_AVX512;
    wb_isa_from_name(getenv("WORLDBENCH_ISA"), &isa);
    while (!wb_isa_available(isa))
        isa--;
    return isa;
}
