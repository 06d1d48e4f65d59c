# The tests of datasets/ and harness/.
add_library(workspace STATIC support/workspace.c)
target_link_libraries(workspace PUBLIC wb_harness PkgConfig::CMOCKA)
target_compile_definitions(workspace PUBLIC "BUILD_FOLDER=\"${PROJECT_BINARY_DIR}\""
                           "SHARED_WORLDS=\"${PROJECT_SOURCE_DIR}/../shared/worlds\"")

foreach(plugin faulty future_abi)
  add_library(${plugin} MODULE harness/plugins/${plugin}.c)
  target_include_directories(${plugin} PRIVATE ../kernels/include)
  set_target_properties(${plugin} PROPERTIES PREFIX "")
endforeach()

foreach(test datasets/generators datasets/readers harness/commands harness/label_checker
             harness/plan harness/report harness/run harness/statistics harness/terminal
             harness/topology)
  cmake_path(GET test FILENAME name)
  cmake_path(GET test PARENT_PATH folder)
  wb_test(${name} ${folder}/test_${name}.c)
  target_link_libraries(test_${name} PRIVATE workspace)
endforeach()
target_link_libraries(test_commands PRIVATE PkgConfig::SPNG)
target_sources(test_report PRIVATE support/made_up_results.c)
wb_test(report_formats harness/test_report_formats.c support/made_up_results.c)
target_link_libraries(test_report_formats PRIVATE workspace)
