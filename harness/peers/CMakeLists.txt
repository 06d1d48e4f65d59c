# Each peer is a plug-in of its own, built if its library is there.
function(wb_peer name)
  add_library(peer_${name} MODULE ${ARGN})
  target_include_directories(peer_${name} PRIVATE ${PROJECT_SOURCE_DIR}/kernels/include)
  target_compile_options(peer_${name} PRIVATE ${WB_TIMED_FLAGS})
  set_target_properties(peer_${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
                        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/worldbench)
endfunction()

# Debian ships OpenCV's CMake files only with the whole of OpenCV.
find_path(OPENCV_INCLUDE opencv2/imgproc.hpp PATH_SUFFIXES opencv5 opencv4)
find_library(OPENCV_CORE opencv_core)
find_library(OPENCV_IMGPROC opencv_imgproc)
if(OPENCV_INCLUDE AND OPENCV_CORE AND OPENCV_IMGPROC)
  wb_peer(opencv opencv.cpp)
  target_include_directories(peer_opencv SYSTEM PRIVATE ${OPENCV_INCLUDE})
  target_link_libraries(peer_opencv PRIVATE ${OPENCV_IMGPROC} ${OPENCV_CORE})
endif()
