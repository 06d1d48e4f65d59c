target_sources(wb_harness PRIVATE adapter.c checker.c solve.c)
add_subdirectory(peers)
