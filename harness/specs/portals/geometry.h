/* Where the pixels' rays meet a portal, in double, and with none of the library's projection. */
#ifndef HARNESS_SPECS_PORTALS_GEOMETRY_H
#define HARNESS_SPECS_PORTALS_GEOMETRY_H

#include "tours/tour.h"

/* The function a * x + b * y + c of a pixel. Rounding can move its outline's like by `error`. */
typedef struct linear {
    double a, b, c, error;
} linear;

static inline double linear_at(const linear *f, double x, double y) {
    return f->a * x + f->b * y + f->c;
}

typedef struct portal_geometry {
    linear edges[4]; /* positive if the ray passes inside the edge from corner i */
    linear depth;    /* of the point where the ray meets the portal's plane; rises with distance */
    uint64_t mask;
    bool is_at_eye; /* the eye is so near its plane that the view may name either side */
} portal_geometry;

/* False if the portal surely faces away. If it is seen edge on, the errors are infinite. */
bool geometry_of(const wb_portal *portal, const shot *s, portal_geometry *g);

typedef enum coverage { SURELY_MISSES, MAY_COVER, SURELY_COVERS } coverage;

coverage geometry_covers(const portal_geometry *g, double x, double y);

#endif
