/* Names in a file that is compiled once for each instruction set. CMake defines WB_VARIANT (avx2),
 * WB_VARIANT_ISA (WB_ISA_AVX2) and WB_SIMD_HEADER. */
#ifndef WB_CORE_VARIANT_H
#define WB_CORE_VARIANT_H

#define WB_JOIN_EXPANDED(name, variant) name##_##variant
#define WB_JOIN(name, variant) WB_JOIN_EXPANDED(name, variant)
#define WB_PER_ISA(name) WB_JOIN(name, WB_VARIANT)

#endif
