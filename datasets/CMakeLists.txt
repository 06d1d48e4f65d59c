pkg_check_modules(BASE REQUIRED IMPORTED_TARGET GLOBAL glib-2.0>=2.68 jansson)
pkg_check_modules(SPNG REQUIRED IMPORTED_TARGET GLOBAL spng>=0.7)
pkg_check_modules(TILED REQUIRED IMPORTED_TARGET expat zlib libzstd)
find_library(NETPBM_LIBRARY netpbm REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)

add_library(wb_datasets STATIC
  boards.c bundle.c coordinates.c grid.c plans.c solids.c staggered.c units.c world.c
  support/errors.c support/files.c support/lines.c support/params.c support/splitter.c
  support/table.c support/temporaries.c
  generators/board.c generators/caves.c generators/crowds.c generators/maze.c generators/noise.c
  generators/patterns.c generators/plans.c generators/rooms.c generators/solids.c
  generators/corridors.c generators/halls.c generators/hallway.c generators/station.c
  readers/movingai.c readers/npy.c readers/npy_array.c
  readers/images/image.c readers/images/netpbm.c readers/images/npy_image.c readers/images/png.c
  readers/images/rule.c
  readers/plan_table.c readers/quake.c readers/text_grid.c readers/unit_files.c
  readers/dmm/blockers.c readers/dmm/dictionary.c readers/dmm/levels.c
  readers/tiled/layers.c readers/tiled/tiles.c readers/tiled/tmx.c
  tours/camera.c tours/depths.c tours/openings.c tours/tour.c
  traces/generated.c traces/trace.c
  writers/brushes.c writers/canvas.c writers/meshes.c writers/pieces.c
  writers/grid_formats.c writers/grid_thumbnail.c writers/hexes.c writers/labels_png.c
  writers/npy.c writers/png.c writers/scatter.c)
# A seed gives the same units on a CPU that could fuse a product and a sum.
target_compile_options(wb_datasets PRIVATE -ffp-contract=off)
target_include_directories(wb_datasets PUBLIC .)
target_compile_definitions(wb_datasets PUBLIC _GNU_SOURCE)
target_link_libraries(wb_datasets PUBLIC worldbench PkgConfig::BASE m
                                  PRIVATE PkgConfig::SPNG PkgConfig::TILED ${NETPBM_LIBRARY} ${CSV_LIBRARY})

# The program looks for its data at ../share/worldbench.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/worldbench)
foreach(folder suites samples)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${folder}
       ${PROJECT_BINARY_DIR}/share/worldbench/${folder} SYMBOLIC)
endforeach()
