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

# The answers depend on IEEE arithmetic, so these undo whatever a parent project allowed. They are
# one group, or CMake would drop any that the parent also gave.
set(ieee -fno-fast-math -ffp-contract=off -fno-math-errno -fno-trapping-math)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  list(APPEND ieee -mfpmath=sse)
endif()

# Whatever is timed gets these, plain kernels and peer wrappers too. Aligned loops keep a kernel's
# speed from changing with its address.
set(WB_TIMED_FLAGS ${ieee} -falign-loops=64 -falign-functions=64)
list(JOIN WB_TIMED_FLAGS " " WB_TIMED_FLAGS)
set(WB_TIMED_OPTIONS "SHELL:${WB_TIMED_FLAGS}")

# Starts each file of the library on a page of `target`, which links it statically.
function(wb_link_page_aligned target)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/page_aligned.ld)
  target_link_options(${target} PRIVATE "LINKER:-T,${script}")
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${script})
endfunction()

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

# Writes FUNCTION.c, which lists the kernels whose symbols match `pattern`, and adds it to the library.
function(wb_write_kernel_list function pattern)
  list(FILTER WB_KERNEL_SYMBOLS INCLUDE REGEX ${pattern})
  set(declarations "")
  set(addresses "")
  foreach(symbol ${WB_KERNEL_SYMBOLS})
    string(APPEND declarations "extern const wb_kernel ${symbol};\n")
    string(APPEND addresses "    &${symbol},\n")
  endforeach()
  configure_file(core/registry.c.in ${function}.c @ONLY)
  set(WB_PLAIN_SOURCES ${WB_PLAIN_SOURCES} ${function}.c PARENT_SCOPE)
endfunction()

# Writes the list of all kernels, and one for each spec. A kernel's symbol starts with wb_SPEC_.
function(wb_write_kernel_lists)
  wb_write_kernel_list(wb_builtin_kernels ^wb_)
  list(TRANSFORM WB_KERNEL_SYMBOLS REPLACE "^(wb_[a-z]+_).*" "\\1" OUTPUT_VARIABLE prefixes)
  list(REMOVE_DUPLICATES prefixes)
  foreach(prefix ${prefixes})
    wb_write_kernel_list(${prefix}kernels ^${prefix})
  endforeach()
  return(PROPAGATE WB_PLAIN_SOURCES)
endfunction()
