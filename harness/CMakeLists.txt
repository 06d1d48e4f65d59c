pkg_check_modules(HARNESS REQUIRED IMPORTED_TARGET GLOBAL gmodule-no-export-2.0 hwloc>=2.5 inih)
find_package(benchmark 1.6 REQUIRED)

# The compiler is often newer than the system's C++ library, so the program and the peers take what
# they need of the compiler's own. It stays hidden from the system's libraries that they load.
if(NOT WB_SANITIZE)
  add_link_options("$<$<LINK_LANGUAGE:CXX>:-static-libstdc++;LINKER:--exclude-libs,libstdc++.a>")
endif()

string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
set(flags ${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${build_type}} ${WB_TIMED_FLAGS})
if(WB_SANITIZE)
  list(APPEND flags -fsanitize=${WB_SANITIZE})
endif()
list(JOIN flags " " flags)
add_custom_target(build_info BYPRODUCTS build_info.h VERBATIM
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION}
          "-DCOMPILER=${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}" "-DFLAGS=${flags}"
          -P ${PROJECT_SOURCE_DIR}/cmake/BuildInfo.cmake)

add_library(wb_harness STATIC
  gate/findings.c gate/paired_timing.c gate/sequential.c gate/side.c gate/stored.c gate/verdict.c
  history/changes.c history/history.c
  machine/counters.c machine/describe.c machine/pinning.c machine/system.c machine/topology.c
  report/escape.c report/facts.c report/template.c
  report/analysis/contest.c report/analysis/model.c report/analysis/naming.c
  report/analysis/setups.c report/analysis/sweeps.c
  report/charts/chart.c report/charts/gnuplot.c report/charts/layout.c
  report/document/answers.c report/document/document.c report/document/method.c
  report/document/overview_charts.c report/document/side_by_side.c report/document/sweep_charts.c
  report/document/result_tables.c report/document/table.c report/document/words.c
  report/export/benchmark_json.c report/export/csv.c
  report/terminal/ranking.c report/terminal/summary.c
  results/comparison.c results/record.c results/result_file.c results/result_set.c
  results/shards.c results/statistics.c
  module/arrays.c module/catalog.c module/job.c module/making.c module/plugins.c module/session.c
  module/specs.c
  plan/memory.c plan/plan.c plan/plan_cases.c plan/plan_overrides.c plan/plan_worlds.c
  plan/selection.c plan/shard.c plan/suite.c plan/world_files.c
  run/case_record.c run/coordinator.c run/devices.c run/edge_cases.c run/inputs.c run/pairing.c
  run/progress.c  run/resume.c run/shrink.c
  support/paths.c support/text.c
  worker/describe.c worker/edge_cases.c worker/guarded_arrays.c worker/latency.c worker/loading.c
  worker/process.c worker/protocol.c worker/sampler.c worker/shared_arrays.c worker/timing_loop.cpp
  worker/turns.c worker/worker.c)
add_dependencies(wb_harness build_info)
target_include_directories(wb_harness PUBLIC . ${CMAKE_CURRENT_BINARY_DIR})
target_compile_options(wb_harness PRIVATE ${WB_TIMED_OPTIONS})
target_link_libraries(wb_harness PUBLIC wb_datasets PkgConfig::HARNESS
                                 PRIVATE ${CSV_LIBRARY} benchmark::benchmark OpenMP::OpenMP_C)

add_executable(worldbench_program
  cli/command.c cli/compare.c cli/gate.c cli/history.c cli/list.c cli/machine.c cli/main.c
  cli/publish.c cli/report.c cli/run.c cli/selection_options.c cli/solve.c cli/verdict_options.c
  cli/world.c)
target_link_libraries(worldbench_program PRIVATE wb_harness)
# Plug-ins call the program's copy of the library, and its side of bench.h.
target_link_options(worldbench_program PRIVATE "LINKER:--export-dynamic-symbol=wb_*")
set_property(TARGET worldbench_program PROPERTY LINK_LIBRARY_OVERRIDE "WHOLE_ARCHIVE,worldbench,wb_harness")
wb_link_page_aligned(worldbench_program)
set_target_properties(worldbench_program PROPERTIES OUTPUT_NAME worldbench EXPORT_NAME program
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/report/templates
     ${PROJECT_BINARY_DIR}/share/worldbench/templates SYMBOLIC)

add_subdirectory(specs)
