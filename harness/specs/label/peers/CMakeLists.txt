# Debian ships OpenCV's CMake files only with the whole of OpenCV.
wb_peer(opencv HEADER opencv2/imgproc.hpp FOLDERS opencv5 opencv4 LIBRARIES opencv_imgproc opencv_core)
