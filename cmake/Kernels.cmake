# How kernels are compiled and registered.

# kernels/core/isa.c tests the CPU for every feature named here.
set(WB_ISAS baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  list(APPEND WB_ISAS avx2 avx512)
  set(WB_FLAGS_avx2 -mavx2 -mfma -mbmi -mbmi2 -mpopcnt)
  set(WB_FLAGS_avx512 ${WB_FLAGS_avx2} -mavx512f -mavx512bw -mavx512cd -mavx512dq -mavx512vl
                      -mavx512vbmi -mavx512vbmi2 -mavx512vpopcntdq)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  list(APPEND WB_ISAS neon)
endif()

# Whatever is timed gets these, plain kernels and peer wrappers too. Aligned loops keep a kernel's
# speed from changing with its address.
set(WB_TIMED_FLAGS -ffp-contract=off -fno-math-errno -fno-trapping-math
                   -falign-loops=64 -falign-functions=64)

# Makes `target` see core/simd.h as the instruction set `isa`.
function(wb_compile_for_isa target isa)
  string(TOUPPER ${isa} upper)
  target_compile_options(${target} PRIVATE ${WB_FLAGS_${isa}})
  target_compile_definitions(${target} PRIVATE WB_VARIANT=${isa} WB_VARIANT_ISA=WB_ISA_${upper}
                                               "WB_SIMD_HEADER=\"core/simd/${isa}.h\"")
endfunction()

# wb_kernel(SYMBOL [SIMD] SOURCE...) registers the descriptor SYMBOL. With SIMD the sources are
# compiled once for each instruction set, and define WB_PER_ISA(SYMBOL).
macro(wb_kernel symbol)
  cmake_parse_arguments(kernel SIMD "" "" ${ARGN})
  if(kernel_SIMD)
    list(APPEND WB_SIMD_SOURCES ${kernel_UNPARSED_ARGUMENTS})
    foreach(isa ${WB_ISAS})
      list(APPEND WB_KERNEL_SYMBOLS ${symbol}_${isa})
    endforeach()
  else()
    list(APPEND WB_PLAIN_SOURCES ${kernel_UNPARSED_ARGUMENTS})
    list(APPEND WB_KERNEL_SYMBOLS ${symbol})
  endif()
endmacro()

function(wb_write_registry template path)
  foreach(symbol ${WB_KERNEL_SYMBOLS})
    string(APPEND WB_KERNEL_DECLARATIONS "extern const wb_kernel ${symbol};\n")
    string(APPEND WB_KERNEL_ADDRESSES "    &${symbol},\n")
  endforeach()
  configure_file(${template} ${path} @ONLY)
endfunction()
