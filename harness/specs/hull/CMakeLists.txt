target_sources(wb_harness PRIVATE adapter.c certificate.c edge_cases.c solve.c statuses.c)
add_subdirectory(peers)
