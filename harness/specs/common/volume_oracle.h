/* What the oracles of `volumes` and `raycast` share: planes rounded as volumes.h says, and a tree
 * of boxes that finds the volumes near a point or a ray. None of it comes from the library. */
#ifndef HARNESS_SPECS_COMMON_VOLUME_ORACLE_H
#define HARNESS_SPECS_COMMON_VOLUME_ORACLE_H

#include <glib.h>
#include <worldbench/geometry.h>

/* The planes of one volume. */
typedef struct plane_list {
    const wb_plane *planes;
    uint32_t count;
} plane_list;

static inline plane_list planes_of(wb_volumes volumes, size_t volume) {
    const uint32_t start = wb_start_of(volumes.ends, volume);
    return (plane_list){volumes.planes + start, volumes.ends[volume] - start};
}

/* Whether the points that lie exactly on a plane are inside it. */
static inline bool owns_its_points(wb_point3 normal) {
    if (normal.x != 0)
        return normal.x < 0;
    return normal.y != 0 ? normal.y < 0 : normal.z < 0;
}

/* The points origin + t * direction, for t from `start` to `end`. Empty if start > end. */
typedef struct segment {
    wb_point3 origin, direction;
    double start, end;
} segment;

static inline wb_point3 segment_point(segment s, double t) {
    return wb_plus(s.origin, wb_times(s.direction, t));
}

/* The part of a segment that is in a volume, with each plane moved out by `margin`. */
segment segment_clip(segment s, plane_list volume, double margin);

/* The edge between planes i and j of a volume, with each plane moved out by `margin`. Its direction
 * has length 1. It is empty if they have no edge. */
segment volume_edge(plane_list volume, uint32_t i, uint32_t j, double margin);

typedef struct box_tree {
    wb_volumes rounded; /* each number is a float32 */
    GArray *nodes;
} box_tree;

/* The volumes' `ends` must outlast the tree. */
box_tree box_tree_of(wb_volumes volumes);
void box_tree_clear(box_tree *tree);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(box_tree, box_tree_clear)

/* A search for the volumes whose boxes come within `margin` of a segment, which may be shortened on
 * the way. A point is a segment with no direction. */
typedef struct box_search {
    segment near;
    double margin;
    uint32_t volume;    /* the one found, from 0 */
    uint32_t next_node; /* 0 at first */
} box_search;

/* Finds another volume, in no particular order, or returns false. */
bool box_tree_next(const box_tree *tree, box_search *search);

#endif
