wb_peer(embree HEADER rtcore.h FOLDERS embree4 embree3 LIBRARIES embree4|embree3)
wb_peer(rtree_volumes HEADER boost/geometry/index/rtree.hpp)
