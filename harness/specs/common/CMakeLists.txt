target_sources(wb_harness PRIVATE adjacency.c hard_scenes.c scene.c survey.c volume_oracle.c)
add_subdirectory(gpu)
