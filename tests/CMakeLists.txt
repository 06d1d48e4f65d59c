pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
find_package(Threads REQUIRED)

add_compile_definitions(_GNU_SOURCE)
include_directories(.)

function(wb_test name)
  add_executable(test_${name} ${ARGN})
  target_link_libraries(test_${name} PRIVATE worldbench PkgConfig::CMOCKA Threads::Threads m)
  add_test(NAME ${name} COMMAND test_${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endfunction()

wb_test(label_conformance kernels/label/test_conformance.c kernels/label/oracle.c)
wb_test(label_api kernels/label/test_api.c kernels/label/oracle.c)
wb_test(compartments_conformance kernels/compartments/test_conformance.c
        kernels/compartments/model.c kernels/label/oracle.c)
wb_test(compartments_api kernels/compartments/test_api.c)
wb_test(bubbles_conformance kernels/bubbles/test_conformance.c)
wb_test(autotile_conformance kernels/autotile/test_conformance.c)
foreach(test conformance api)
  wb_test(neighbors_${test} kernels/neighbors/test_${test}.c kernels/neighbors/trial.c)
  target_compile_options(test_neighbors_${test} PRIVATE -ffp-contract=off)
endforeach()
wb_test(hull_conformance kernels/hull/test_conformance.c)
wb_test(decompose_conformance kernels/decompose/test_conformance.c)
# More threads than cores must not spin.
set_tests_properties(label_conformance bubbles_conformance autotile_conformance neighbors_conformance
                     hull_conformance decompose_conformance
                     PROPERTIES ENVIRONMENT OMP_WAIT_POLICY=passive)

wb_test(simd kernels/core/test_simd.c)
set(each_isa "")
foreach(isa ${WB_ISAS})
  add_library(simd_checks_${isa} OBJECT kernels/core/simd_checks.c)
  target_include_directories(simd_checks_${isa} PRIVATE ../kernels)
  target_link_libraries(simd_checks_${isa} PRIVATE PkgConfig::CMOCKA)
  wb_compile_for_isa(simd_checks_${isa} ${isa})
  target_link_libraries(test_simd PRIVATE simd_checks_${isa})
  string(APPEND each_isa "X(${isa})")
endforeach()
target_compile_definitions(test_simd PRIVATE "EACH_ISA=${each_isa}")

if(WB_HARNESS)
  include(harness.cmake)
endif()
