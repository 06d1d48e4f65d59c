target_sources(wb_harness PRIVATE adapter.c checker.c points.c solve.c stream.c)
add_subdirectory(peers)
add_subdirectory(gpu)
