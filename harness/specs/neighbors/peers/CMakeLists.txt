wb_peer(nanoflann HEADER nanoflann.hpp)
wb_peer(rtree HEADER boost/geometry/index/rtree.hpp)
