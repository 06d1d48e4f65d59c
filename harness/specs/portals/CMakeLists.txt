target_sources(wb_harness PRIVATE adapter.c checker.c edge_cases.c geometry.c oracle.c solve.c)
add_subdirectory(gpu)
