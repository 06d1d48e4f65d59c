wb_peer(embree_raycast HEADER rtcore.h FOLDERS embree4 embree3 LIBRARIES embree4|embree3)
