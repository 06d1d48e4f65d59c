wb_peer(cgal HEADER CGAL/partition_2.h)
if(TARGET plugin_cgal)
  # Its interval arithmetic changes the rounding mode.
  target_compile_options(plugin_cgal PRIVATE -frounding-math)
endif()
