# The tests of datasets/ and harness/.
add_library(workspace STATIC support/grids.c support/made_up_results.c support/workspace.c)
target_link_libraries(workspace PUBLIC wb_harness PkgConfig::CMOCKA)
target_compile_definitions(workspace PUBLIC "BUILD_FOLDER=\"${PROJECT_BINARY_DIR}\""
                           "SOURCE_FOLDER=\"${PROJECT_SOURCE_DIR}\"" "C_COMPILER=\"${CMAKE_C_COMPILER}\"")

foreach(plugin faulty future_abi misspelt sums)
  add_library(${plugin} MODULE harness/plugins/${plugin}.c)
  target_include_directories(${plugin} PRIVATE ../kernels ../kernels/include)
  set_target_properties(${plugin} PROPERTIES PREFIX "")
endforeach()

foreach(test datasets/dmm datasets/generators datasets/images datasets/readers datasets/table
             datasets/text_grids datasets/tiled harness/autotile harness/bubbles harness/commands
             harness/compare harness/compartments harness/counters harness/decompose
             harness/exported harness/gate harness/gpu harness/history harness/hull harness/install
             harness/linking harness/long_runs harness/modules harness/neighbors
             harness/output harness/plan harness/portals harness/report harness/report_formats
             harness/run harness/sequential harness/shards harness/statistics harness/terminal
             harness/topology harness/volumes)
  cmake_path(GET test FILENAME name)
  cmake_path(GET test PARENT_PATH folder)
  wb_test(${name} ${folder}/test_${name}.c)
  target_link_libraries(test_${name} PRIVATE workspace)
endforeach()
target_link_libraries(test_commands PRIVATE PkgConfig::SPNG)
target_sources(test_gpu PRIVATE kernels/portals/soup.c)
set_target_properties(test_gpu PROPERTIES ENABLE_EXPORTS ON)

# wb_mutants(SPEC OPTIONS) tests the spec's checker. The options make its default world small.
add_executable(test_mutants harness/test_mutants.c)
target_link_libraries(test_mutants PRIVATE workspace)
function(wb_mutants spec options)
  add_library(mutants_${spec} MODULE harness/mutants/${spec}.c)
  target_link_libraries(mutants_${spec} PRIVATE worldbench_plugin m)
  set_target_properties(mutants_${spec} PROPERTIES PREFIX "")
  add_test(NAME ${spec}_checker COMMAND test_mutants ${spec} ${options})
  set_tests_properties(${spec}_checker PROPERTIES ENVIRONMENT OMP_WAIT_POLICY=passive)
endfunction()
wb_mutants(label "--set size=64")

wb_mutants(compartments "--set size=32 --set edits=16")
# The longest test under sanitizers, so it starts first.
set_tests_properties(compartments_checker PROPERTIES COST 1000)

wb_mutants(bubbles "--set count=1")

wb_mutants(autotile "--set size=64")

wb_mutants(neighbors "--set units=100")

wb_mutants(hull "--set count=8")

wb_mutants(decompose "--set count=4")

wb_mutants(volumes "--set count=60 --set queries=512")

wb_mutants(raycast "--set count=60 --set queries=512")

wb_mutants(portals "--set columns=64 --set rows=32 --set frames=1")

add_library(distance MODULE ../examples/spec/distance.c)
target_link_libraries(distance PRIVATE worldbench_plugin)
set_target_properties(distance PROPERTIES PREFIX "")

# The other examples are built here for the compiler's warnings and the linter.
add_library(examples OBJECT ../examples/kernel/kernel.c ../examples/engine/engine.cpp)
target_link_libraries(examples PRIVATE worldbench_plugin)

# Without libFuzzer it is only compiled.
if(WB_SANITIZE MATCHES fuzzer)
  add_executable(fuzz_parsers fuzz/parsers.c)
  target_link_options(fuzz_parsers PRIVATE -fsanitize=fuzzer LINKER:--wrap=file_read)
else()
  add_library(fuzz_parsers OBJECT fuzz/parsers.c)
endif()
target_link_libraries(fuzz_parsers PRIVATE wb_harness)

# One kernel name, `subject`, as builds that behave in different ways.
foreach(behaviour right wrong crash costly idle lazy crash_in_turn)
  add_library(subject_${behaviour} MODULE harness/plugins/faulty.c)
  target_include_directories(subject_${behaviour} PRIVATE ../kernels/include)
  target_compile_definitions(subject_${behaviour} PRIVATE SUBJECT=${behaviour})
  set_target_properties(subject_${behaviour} PROPERTIES PREFIX "")
endforeach()

# For scripts/calibrate-gate.
function(wb_calibration_plugin name source)
  add_library(${name} MODULE calibration/${source})
  target_compile_definitions(${name} PRIVATE ${ARGN})
  target_link_libraries(${name} PRIVATE worldbench)
  target_link_options(${name} PRIVATE LINKER:--exclude-libs,ALL)
  wb_link_page_aligned(${name})
  set_target_properties(${name} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY calibration)
endfunction()
wb_calibration_plugin(same loaded.c EXTRA_PERCENT=0 PADDING_BYTES=1)
wb_calibration_plugin(relinked loaded.c EXTRA_PERCENT=0 PADDING_BYTES=4224)
foreach(percent 1 2 3)
  wb_calibration_plugin(slower${percent} loaded.c EXTRA_PERCENT=${percent} PADDING_BYTES=1)
endforeach()
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  wb_calibration_plugin(stores stores.c)
endif()
