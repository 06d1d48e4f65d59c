target_sources(wb_harness PRIVATE adapter.c checker.c oracle.c rays.c solve.c)
add_subdirectory(peers)
