wb_peer(opencv_autotile HEADER opencv2/imgproc.hpp FOLDERS opencv5 opencv4 LIBRARIES opencv_imgproc opencv_core)
