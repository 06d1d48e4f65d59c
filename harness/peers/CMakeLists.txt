# Each peer is a plug-in of its own, built if its library is there.

# Debian ships OpenCV's CMake files only with the whole of OpenCV.
find_path(OPENCV_INCLUDE opencv2/imgproc.hpp PATH_SUFFIXES opencv5 opencv4)
find_library(OPENCV_CORE opencv_core)
find_library(OPENCV_IMGPROC opencv_imgproc)
if(OPENCV_INCLUDE AND OPENCV_CORE AND OPENCV_IMGPROC)
  foreach(peer opencv opencv_autotile)
    wb_plugin(${peer} ${peer}.cpp)
    target_include_directories(plugin_${peer} SYSTEM PRIVATE ${OPENCV_INCLUDE})
    target_link_libraries(plugin_${peer} PRIVATE ${OPENCV_IMGPROC} ${OPENCV_CORE})
  endforeach()
endif()

find_path(STB_INCLUDE stb_connected_components.h PATH_SUFFIXES stb)
if(STB_INCLUDE)
  wb_plugin(stb stb/stb.c)
  set(sizes "")
  foreach(log2 RANGE 6 14)
    add_library(stb_${log2} OBJECT stb/sized.c)
    target_compile_definitions(stb_${log2} PRIVATE STB_LOG2=${log2})
    target_compile_options(stb_${log2} PRIVATE ${WB_TIMED_OPTIONS})
    target_include_directories(stb_${log2} PRIVATE ${PROJECT_SOURCE_DIR}/kernels
                                                   ${PROJECT_SOURCE_DIR}/kernels/include)
    target_include_directories(stb_${log2} SYSTEM PRIVATE ${STB_INCLUDE})
    # Hidden, its functions are inlined as they would be in its user's program. One size is linted.
    set_target_properties(stb_${log2} PROPERTIES POSITION_INDEPENDENT_CODE ON
                          C_VISIBILITY_PRESET hidden EXPORT_COMPILE_COMMANDS OFF)
    target_link_libraries(plugin_stb PRIVATE stb_${log2})
    string(APPEND sizes "X(${log2})")
  endforeach()
  set_target_properties(stb_10 PROPERTIES EXPORT_COMPILE_COMMANDS ON)
  target_compile_definitions(plugin_stb PRIVATE "STB_SIZES=${sizes}")
endif()

# Each has a name, a header, perhaps the folder that holds it, and perhaps a library.
foreach(peer nanoflann:nanoflann.hpp rtree:boost/geometry/index/rtree.hpp cgal:CGAL/partition_2.h
             qhull:libqhull_r/qhull_ra.h:.:qhull_r voro:voro++.hh:voro++:voro++
             rtree_volumes:boost/geometry/index/rtree.hpp
             bullet:LinearMath/btConvexHullComputer.h:bullet:LinearMath)
  string(REPLACE ":" ";" peer ${peer})
  list(POP_FRONT peer name header folder library)
  find_path(${name}_INCLUDE ${header} PATH_SUFFIXES ${folder})
  if(${name}_INCLUDE)
    wb_plugin(${name} ${name}.cpp)
    target_include_directories(plugin_${name} SYSTEM PRIVATE ${${name}_INCLUDE})
    target_link_libraries(plugin_${name} PRIVATE ${library})
  endif()
endforeach()
if(TARGET plugin_cgal)
  # Its interval arithmetic changes the rounding mode.
  target_compile_options(plugin_cgal PRIVATE -frounding-math)
endif()

find_library(EMBREE_LIBRARY NAMES embree4 embree3)
if(EMBREE_LIBRARY)
  wb_plugin(embree embree.cpp)
  target_link_libraries(plugin_embree PRIVATE ${EMBREE_LIBRARY})
endif()
