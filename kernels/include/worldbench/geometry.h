/* The points, planes and convex volumes that the specs of three dimensions share. */
#ifndef WORLDBENCH_GEOMETRY_H
#define WORLDBENCH_GEOMETRY_H

#include <math.h>
#include <worldbench/core.h>

WB_BEGIN_API

typedef struct wb_point2 {
    double x, y;
} wb_point2;

typedef struct wb_point3 {
    double x, y, z;
} wb_point3;

typedef struct wb_box {
    wb_point3 low, high;
} wb_box;

/* The inside is where dot(normal, point) <= offset. The normal may have any length but 0. */
typedef struct wb_plane {
    wb_point3 normal;
    double offset;
} wb_plane;

/* Convex volumes, each the inside of all its planes. Those of volume i end at ends[i], and start
 * where the ones before end. */
typedef struct wb_volumes {
    const wb_plane *planes;
    const uint32_t *ends;
    size_t count;
} wb_volumes;

static inline wb_point3 wb_minus(wb_point3 a, wb_point3 b) {
    const wb_point3 difference = {a.x - b.x, a.y - b.y, a.z - b.z};
    return difference;
}

static inline wb_point3 wb_plus(wb_point3 a, wb_point3 b) {
    const wb_point3 sum = {a.x + b.x, a.y + b.y, a.z + b.z};
    return sum;
}

static inline wb_point3 wb_times(wb_point3 a, double factor) {
    const wb_point3 product = {a.x * factor, a.y * factor, a.z * factor};
    return product;
}

static inline double wb_dot(wb_point3 a, wb_point3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline wb_point3 wb_unit(wb_point3 a) {
    return wb_times(a, 1 / sqrt(wb_dot(a, a)));
}

/* How far outside a point is, in lengths of the normal. */
static inline double wb_height_over(wb_plane plane, wb_point3 point) {
    return wb_dot(plane.normal, point) - plane.offset;
}

static inline wb_plane wb_unit_plane(wb_plane plane) {
    const double length = sqrt(wb_dot(plane.normal, plane.normal));
    const wb_plane unit = {wb_times(plane.normal, 1 / length), plane.offset / length};
    return unit;
}

static inline wb_point3 wb_cross(wb_point3 a, wb_point3 b) {
    const wb_point3 product = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    return product;
}

/* The largest size of a coordinate. */
static inline double wb_size_of(wb_point3 p) {
    const double x = fabs(p.x);
    const double y = fabs(p.y);
    const double z = fabs(p.z);
    const double most = x > y ? x : y;
    return most > z ? most : z;
}

static inline wb_box wb_box_with(wb_box box, wb_point3 p) {
    const wb_box grown = {{box.low.x < p.x ? box.low.x : p.x, box.low.y < p.y ? box.low.y : p.y,
                           box.low.z < p.z ? box.low.z : p.z},
                          {box.high.x > p.x ? box.high.x : p.x, box.high.y > p.y ? box.high.y : p.y,
                           box.high.z > p.z ? box.high.z : p.z}};
    return grown;
}

/* There must be a point. */
static inline wb_box wb_box_of(const wb_point3 *points, size_t count) {
    wb_box box = {points[0], points[0]};
    for (size_t i = 1; i < count; i++)
        box = wb_box_with(box, points[i]);
    return box;
}

/* The greatest dot(way, point) in a box. */
static inline double wb_box_reach(const wb_box *box, wb_point3 way) {
    const wb_point3 low = {way.x * box->low.x, way.y * box->low.y, way.z * box->low.z};
    const wb_point3 high = {way.x * box->high.x, way.y * box->high.y, way.z * box->high.z};
    return (low.x > high.x ? low.x : high.x) + (low.y > high.y ? low.y : high.y) +
           (low.z > high.z ? low.z : high.z);
}

/* Twice the area of a triangle: positive if it turns counter-clockwise, with y upwards. */
static inline double wb_turn(wb_point2 a, wb_point2 b, wb_point2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/* Where part i starts, in a list whose parts have these ends. */
static inline uint32_t wb_start_of(const uint32_t *ends, size_t i) {
    return i ? ends[i - 1] : 0;
}

WB_END_API

#endif
