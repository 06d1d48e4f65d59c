wb_peer(qhull HEADER libqhull_r/qhull_ra.h LIBRARIES qhull_r)
wb_peer(voro HEADER voro++.hh FOLDERS voro++ LIBRARIES voro++)
wb_peer(bullet HEADER LinearMath/btConvexHullComputer.h FOLDERS bullet LIBRARIES LinearMath)
