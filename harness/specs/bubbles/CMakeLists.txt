target_sources(wb_harness PRIVATE adapter.c)
