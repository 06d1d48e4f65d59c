target_sources(wb_harness PRIVATE adapter.c checker.c inputs.c oracle.c solve.c)
add_subdirectory(peers)
