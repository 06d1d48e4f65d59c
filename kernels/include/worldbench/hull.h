/* The spec `hull`: a convex solid's faces from its corner points, or its corners from its planes.
 *
 * The tolerance is a share of the longest side of the solid's box, plus 1e-12 of its largest
 * coordinate. Faces that are coplanar within about that are one face, and corners that coincide
 * within it are one corner. Points and planes that add no corner or face are dropped. Whatever the
 * input, a solid's mesh is closed: each edge has two faces.
 *
 * On small integers the tolerance is 0 and every decision is exact. That is for whole points at
 * most 32,768 apart along each axis, and for whole planes with normals of at most 1,024 and offsets
 * of at most 131,072 in size.
 *
 * The order of corners and faces is a kernel's own, but depends on the input alone. */
#ifndef WORLDBENCH_HULL_H
#define WORLDBENCH_HULL_H

#include <worldbench/geometry.h>

WB_BEGIN_API

/* The most points or planes in a call. */
#define WB_MAX_HULL_INPUTS (UINT32_C(1) << 24)

typedef struct wb_hull_options {
    wb_options common;
    /* 0 to 0.001. The default, 1e-6, suits float32 data within ten times their size of the origin.
     */
    double tolerance;
    wb_point3 up;     /* default +z */
    double steepest;  /* the slope of a floor, in degrees, inclusive; 0 to 90, default 45 */
    bool walk_on_top; /* of a brush; by default one walks inside a room, on its bottom */
} wb_hull_options;

typedef enum wb_solid_status : uint32_t {
    WB_SOLID = 0,
    WB_SOLID_EMPTY,     /* no points, or nothing is inside all the planes */
    WB_SOLID_FLAT,      /* no thicker than the tolerance: a polygon, a line or a point */
    WB_SOLID_UNBOUNDED, /* or reaching a million times further from the origin than any plane */
    WB_SOLID_INVALID,   /* a number is not under 1e60 in size, or a normal is under 1e-60 */
} wb_solid_status;

#define WB_NO_SOURCE UINT32_MAX

typedef struct wb_face {
    wb_plane plane; /* with an outward normal of length 1 */
    double area;
    uint32_t first, count; /* its corners among the loops, counter-clockwise from outside */
    uint32_t source;       /* which of the solid's planes it is, or WB_NO_SOURCE from points */
} wb_face;

typedef struct wb_edge {
    uint32_t from, to; /* corners; the lower first */
} wb_edge;

/* All zeros but the status, unless that is WB_SOLID. */
typedef struct wb_solid {
    wb_solid_status status;
    uint32_t corner_count, face_count, edge_count;
    const wb_point3 *corners;
    const wb_face *faces;
    const uint32_t *loops; /* twice as many as the edges */
    const wb_edge *edges;
    double volume, floor_area;
} wb_solid;

/* Sets of points, laid out as wb_volumes are. */
typedef struct wb_clouds {
    const wb_point3 *points;
    const uint32_t *ends;
    size_t count;
} wb_clouds;

typedef struct wb_hull wb_hull;

wb_hull_options wb_hull_default_options(void);

/* `options` may be NULL for the defaults. On failure *hull is NULL. */
wb_status wb_hull_create(const wb_hull_options *options, wb_hull **hull);

/* Accepts NULL. */
void wb_hull_destroy(wb_hull *hull);

/* Each gives a solid for each member of the batch. They last until the next call on the hull. The
 * corners of a solid from points are some of those very points. */
wb_status wb_hull_of_points(wb_hull *hull, const wb_clouds *clouds, const wb_solid **solids);
wb_status wb_hull_of_planes(wb_hull *hull, const wb_volumes *volumes, const wb_solid **solids);

/* For an editor: the hull keeps one brush, a list of planes, which is empty at first. Each call
 * changes it and gives its solid. A plane is kept even while it makes no face, or the brush is no
 * solid. Removing one moves the later ones down. An index past the end is WB_OUT_OF_RANGE. After a
 * failure the brush is as it was. */
wb_status wb_hull_set_brush(wb_hull *hull, const wb_plane *planes, size_t count,
                            const wb_solid **solid);
wb_status wb_hull_add_plane(wb_hull *hull, wb_plane plane, const wb_solid **solid);
wb_status wb_hull_move_plane(wb_hull *hull, size_t index, wb_plane plane, const wb_solid **solid);
wb_status wb_hull_remove_plane(wb_hull *hull, size_t index, const wb_solid **solid);

WB_END_API

#endif
