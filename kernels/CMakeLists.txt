set(WB_PLAIN_SOURCES
    core/batch.c core/grid.c core/instance.c
    core/isa.c core/options.c core/parallel.c core/scratch.c core/sort.c core/status.c
    core/topology.c core/version.c label/label.c label/regions.c label/two_pass.c
    compartments/edit.c compartments/flat.c compartments/gas.c compartments/ledger.c
    compartments/lists.c compartments/map.c compartments/query.c compartments/events.c
    compartments/snapshot.c compartments/blockers.c compartments/estimate.c
    compartments/chunked/split.c
    compartments/chunked/graph.c compartments/chunked/hierarchy.c
    bubbles/bubbles.c autotile/autotile.c autotile/edit.c
    neighbors/in_order.c neighbors/layout.c neighbors/neighbors.c neighbors/plain.c
    hull/box.c hull/cone.c hull/diagnose.c hull/exact.c hull/groups.c hull/hull.c hull/mesh.c hull/solid.c
    decompose/crossings.c decompose/cuts.c decompose/decompose.c decompose/extrude.c
    decompose/outline.c decompose/seal.c decompose/straighten.c decompose/walls.c
    volumes/cells.c volumes/layers.c volumes/lists.c volumes/shapes.c volumes/scene_index.c volumes/volumes.c
    volumes/forest/builder.c volumes/forest/cuts.c volumes/forest/forest.c volumes/forest/partition.c
    volumes/forest/pool.c volumes/forest/stream.c volumes/forest/tree.c
    raycast/raycast.c raycast/slab_tree.c raycast/snap.c
    portals/bin.c portals/eye.c portals/outer.c
    portals/portals.c portals/project.c portals/views.c portals/walk.c)

wb_kernel(wb_label_reference label/reference.c)
wb_kernel(wb_label_scanline label/scanline.c)
wb_kernel(wb_label_bfs label/bfs.c)
wb_kernel(wb_label_union_find label/union_find.c)
wb_kernel(wb_label_tiled label/tiled.c)
wb_kernel(wb_label_incremental label/incremental.c)
wb_kernel(wb_label_bitrun SIMD label/bitrun/bitrun.c label/bitrun/scan.c label/bitrun/segments.c
          label/bitrun/output.c label/bitrun/seams.c
          label/bitrun/number.c label/bitrun/paint.c label/bitrun/measure.c)
wb_kernel(wb_label_auto SIMD label/auto.c)
wb_kernel(wb_label_floor SIMD label/floor.c)

wb_kernel(wb_compartments_reference compartments/reference.c)
wb_kernel(wb_compartments_reflood compartments/reflood.c)
wb_kernel(wb_compartments_local compartments/local.c)
wb_kernel(wb_compartments_chunked SIMD compartments/chunked/chunked.c compartments/chunked/build.c
          compartments/chunked/edit.c)
wb_kernel(wb_compartments_auto SIMD compartments/auto.c)
wb_kernel(wb_compartments_bitrun SIMD compartments/bitrun.c)

wb_kernel(wb_bubbles_reference bubbles/reference.c)
wb_kernel(wb_bubbles_sparse bubbles/sparse.c)
wb_kernel(wb_bubbles_stack bubbles/stack.c)
wb_kernel(wb_bubbles_bitboard SIMD bubbles/bits/kernels.c bubbles/bits/small.c bubbles/bits/large.c
          bubbles/bits/flood.c)
wb_kernel(wb_bubbles_batch SIMD)
wb_kernel(wb_bubbles_label SIMD bubbles/bits/labels.c)
wb_kernel(wb_bubbles_auto SIMD)

wb_kernel(wb_autotile_reference autotile/reference.c)
wb_kernel(wb_autotile_table autotile/table.c)
wb_kernel(wb_autotile_simd SIMD autotile/simd.c)
wb_kernel(wb_autotile_auto SIMD)
wb_kernel(wb_autotile_floor SIMD autotile/floor.c)

wb_kernel(wb_neighbors_reference neighbors/reference.c)
wb_kernel(wb_neighbors_hash neighbors/hash.c)
wb_kernel(wb_neighbors_grid neighbors/grid.c)
wb_kernel(wb_neighbors_sweep neighbors/sweep.c)
wb_kernel(wb_neighbors_simd SIMD neighbors/simd/kernels.c neighbors/simd/build.c
          neighbors/simd/pairs.c neighbors/simd/queries.c neighbors/simd/within.c
          neighbors/simd/nearest.c neighbors/simd/regrid.c neighbors/simd/tree.c)
wb_kernel(wb_neighbors_auto SIMD neighbors/auto.c)

wb_kernel(wb_hull_reference hull/reference.c)
wb_kernel(wb_hull_quickhull hull/quickhull.c)
wb_kernel(wb_hull_clip SIMD hull/clip.c)
wb_kernel(wb_hull_auto SIMD)

wb_kernel(wb_decompose_reference decompose/ears.c)
wb_kernel(wb_decompose_hertel_mehlhorn)
wb_kernel(wb_decompose_optimal decompose/optimal.c)
wb_kernel(wb_decompose_reflex SIMD decompose/reflex.c)
wb_kernel(wb_decompose_auto SIMD)

wb_kernel(wb_volumes_reference volumes/reference.c)
wb_kernel(wb_volumes_grid volumes/grid.c)
wb_kernel(wb_volumes_bvh SIMD volumes/bvh.c volumes/bvh_build.c)
wb_kernel(wb_volumes_grid_bsp SIMD volumes/forest/find.c)
wb_kernel(wb_volumes_auto SIMD)

wb_kernel(wb_raycast_reference raycast/reference.c)
wb_kernel(wb_raycast_grid raycast/grid.c)
wb_kernel(wb_raycast_bvh SIMD raycast/bvh.c raycast/clip.c raycast/index.c)
wb_kernel(wb_raycast_grid_bsp SIMD raycast/inside.c)
wb_kernel(wb_raycast_auto SIMD)

wb_kernel(wb_portals_reference portals/reference.c)
wb_kernel(wb_portals_tiled portals/tiled.c)
wb_kernel(wb_portals_walked)
wb_kernel(wb_portals_simd SIMD portals/simd/blocks.c portals/simd/pixels.c)
wb_kernel(wb_portals_auto SIMD)
wb_kernel(wb_portals_floor SIMD portals/floor.c)

# Packing scalars into vectors for a single update costs a tenth of the time with statistics.
set_source_files_properties(label/bitrun/measure.c PROPERTIES COMPILE_OPTIONS -fno-tree-slp-vectorize)

# Left to itself, the compiler turns plain table look-ups into slower inserts and extracts.
set_source_files_properties(volumes/forest/find.c raycast/bvh.c raycast/inside.c
                            PROPERTIES COMPILE_OPTIONS -fno-tree-vectorize)

wb_write_kernel_lists()
wb_write_simd_tables(simd_tables.c)

add_library(worldbench_plain OBJECT ${WB_PLAIN_SOURCES} simd_tables.c)
set(parts worldbench_plain)
foreach(isa ${WB_ISAS})
  add_library(worldbench_${isa} OBJECT ${WB_SIMD_SOURCES})
  wb_compile_for_isa(worldbench_${isa} ${isa})
  list(APPEND parts worldbench_${isa})
  # One variant is linted. The tests of the primitives bring in the others' headers.
  if(isa MATCHES "baseline|avx512")
    set_target_properties(worldbench_${isa} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  endif()
endforeach()
foreach(part ${parts})
  target_include_directories(${part} PRIVATE . include)
  # A project that names no build type would get kernels many times slower.
  target_compile_options(${part} PRIVATE ${WB_TIMED_OPTIONS} $<$<CONFIG:>:-O3>)
  target_compile_options(${part} PRIVATE
    "$<$<C_COMPILER_ID:GNU>:-fno-allow-store-data-races;-fno-single-precision-constant>")
  # Files are compiled apart even in a unity build, since their private names repeat.
  set_target_properties(${part} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden
                        UNITY_BUILD OFF)
  list(APPEND objects $<TARGET_OBJECTS:${part}>)
endforeach()

add_library(worldbench STATIC ${objects})
add_library(worldbench::worldbench ALIAS worldbench)
set(libraries worldbench)
get_property(has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(has_shared_libraries AND NOT CMAKE_SYSTEM_PROCESSOR MATCHES "^wasm")
  add_library(worldbench_shared SHARED ${objects})
  set_target_properties(worldbench_shared PROPERTIES OUTPUT_NAME worldbench EXPORT_NAME shared
                        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  list(APPEND libraries worldbench_shared)
endif()
set(WB_LIBRARIES ${libraries} PARENT_SCOPE)

file(GLOB headers CONFIGURE_DEPENDS include/worldbench/*.h)
foreach(library ${libraries})
  target_sources(${library} PUBLIC FILE_SET HEADERS BASE_DIRS include FILES ${headers})
  target_link_libraries(${library} PUBLIC m PRIVATE $<$<BOOL:${WB_OPENMP}>:OpenMP::OpenMP_C>)
endforeach()
if(WB_OPENMP)
  target_link_libraries(worldbench_plain PRIVATE OpenMP::OpenMP_C)
endif()

# A plug-in calls the program's own copy of the library, and is compiled as our kernels are.
add_library(worldbench_plugin INTERFACE)
target_sources(worldbench_plugin INTERFACE FILE_SET HEADERS BASE_DIRS include FILES ${headers})
target_compile_options(worldbench_plugin INTERFACE ${WB_TIMED_OPTIONS})
set_target_properties(worldbench_plugin PROPERTIES EXPORT_NAME plugin)
