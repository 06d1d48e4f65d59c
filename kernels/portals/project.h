/* From portals to outlines. */
#ifndef WB_PORTALS_PROJECT_H
#define WB_PORTALS_PROJECT_H

#include "core/bits.h"
#include "core/invariants.h"

#include <worldbench/portals_kernel.h>

/* A view whose x/w and y/w are a pixel's column and row, and whose z/w grows with distance. */
typedef struct wb_camera {
    wb_point3 x, y, z, w;
    wb_point3 shift; /* the constants of x, y and w */
    double z_shift;
    wb_point3 eye; /* homogeneous: it is at eye / eye_w, and eye_w is 0 if orthographic */
    double eye_w;
    double handedness; /* -1 or 1: the sign of the determinant */
    uint32_t width, height;
} wb_camera;

/* A rectangle of pixels, with both ends included. */
typedef struct wb_pixels {
    int32_t left, top, right, bottom;
} wb_pixels;

static const wb_pixels WB_NO_PIXELS = {WB_MAX_VIEW_SIDE, WB_MAX_VIEW_SIDE, -1, -1};

WB_INLINE bool wb_has_pixels(wb_pixels p) {
    return p.left <= p.right && p.top <= p.bottom;
}

/* False if the view is flat or not finite. */
bool wb_camera_of(const wb_view *view, wb_camera *camera);

void wb_move_camera(wb_camera *camera, wb_point3 by);

/* False if it faces away, or is seen edge on. Leaves `next`, `floor` and `is_outer` unset. */
bool wb_project(const wb_camera *camera, const wb_portal *portal, wb_outline *outline);

/* A rectangle round the pixels of `r` that the outline covers, or WB_NO_PIXELS. */
wb_pixels wb_outline_pixels(const wb_camera *cam, const wb_outline *o, wb_pixels r);

/* More than the rounding of a * x + (b * y + c), anywhere in an image. */
WB_INLINE float wb_rounding_of(float a, float b, float c, uint32_t width, uint32_t height) {
    return 0x1p-22F * (fabsf(a) * (float)width + fabsf(b) * (float)height + fabsf(c));
}

#endif
