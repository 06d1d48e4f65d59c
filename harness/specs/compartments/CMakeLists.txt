target_sources(wb_harness PRIVATE adapter.c checker.c oracle.c prepare.c solve.c)
add_subdirectory(peers)
