/* Edges are found in homogeneous coordinates (Olano and Greer, 1997). Nothing is divided by w, so a
 * portal across the eye's plane needs no clipping: its edges hold just the part with w > 0. */
#include "portals/project.h"

#include "portals/quad.h"

bool wb_camera_of(const wb_view *view, wb_camera *cam) {
    const double across = view->width / 2.0;
    const double down = view->height / 2.0;
    const double sign = view->is_reversed ? -1 : 1;
    const double w_shift = view->matrix[3][3];
    *cam = (wb_camera){.w = wb_view_row(view, 3), .width = view->width, .height = view->height};
    cam->x = wb_plus(wb_times(wb_view_row(view, 0), across), wb_times(cam->w, across - 0.5));
    cam->y = wb_plus(wb_times(wb_view_row(view, 1), -down), wb_times(cam->w, down - 0.5));
    cam->z = wb_times(wb_view_row(view, 2), sign);
    cam->shift = (wb_point3){view->matrix[0][3] * across + w_shift * (across - 0.5),
                             view->matrix[1][3] * -down + w_shift * (down - 0.5), w_shift};
    cam->z_shift = view->matrix[2][3] * sign;
    /* The eye is where x, y and w are all 0. */
    const wb_point3 y_w = wb_cross(cam->y, cam->w);
    cam->eye = wb_minus(wb_times(y_w, -cam->shift.x),
                        wb_plus(wb_times(wb_cross(cam->w, cam->x), cam->shift.y),
                                wb_times(wb_cross(cam->x, cam->y), w_shift)));
    cam->eye_w = wb_dot(cam->x, y_w);
    const double determinant = wb_dot(cam->z, cam->eye) + cam->z_shift * cam->eye_w;
    cam->handedness = determinant < 0 ? -1 : 1;
    const double rounding =
        0x1p-46 * (wb_size_of(cam->z) * wb_size_of(cam->eye) + fabs(cam->z_shift * cam->eye_w));
    return isfinite(determinant) &&
           (fabs(determinant) > rounding || view->width == 0 || view->height == 0);
}

/* The x, y and w of a direction. */
WB_INLINE wb_point3 transformed(const wb_camera *cam, wb_point3 v) {
    return (wb_point3){wb_dot(cam->x, v), wb_dot(cam->y, v), wb_dot(cam->w, v)};
}

void wb_move_camera(wb_camera *cam, wb_point3 by) {
    cam->shift = wb_minus(cam->shift, transformed(cam, by));
    cam->z_shift -= wb_dot(cam->z, by);
    cam->eye = wb_plus(cam->eye, wb_times(by, cam->eye_w));
}

/* Rounds to float32, and tiny values to 0. So no sum of coefficients is -0, or a denormal, which a
 * GPU would flush. */
WB_INLINE float coefficient(double value) {
    return fabs(value) < 0x1p-100 ? 0 : (float)value;
}

/* Sets the a, b and c of the depth of the plane through a point, along two directions. False if the
 * plane is seen edge on. */
static bool set_depth(const wb_camera *cam, wb_point3 at, wb_point3 one, wb_point3 other,
                      float *depth) {
    const wb_point3 p = wb_plus(transformed(cam, at), cam->shift);
    const wb_point3 u = transformed(cam, one);
    const wb_point3 v = transformed(cam, other);
    const wb_point3 u_v = wb_cross(u, v);
    const wb_point3 sum = wb_plus(wb_times(u_v, wb_dot(cam->z, at) + cam->z_shift),
                                  wb_plus(wb_times(wb_cross(v, p), wb_dot(cam->z, one)),
                                          wb_times(wb_cross(p, u), wb_dot(cam->z, other))));
    const wb_point3 plane = wb_times(sum, 1 / wb_dot(p, u_v));
    if (!(fabs(plane.x) + fabs(plane.y) + fabs(plane.z) < 0x1p100))
        return false;
    depth[0] = coefficient(plane.x);
    depth[1] = coefficient(plane.y);
    depth[2] = coefficient(plane.z);
    return true;
}

/* Sets the edge functions. Each is scaled by its own size, so it depends on its line alone. Portals
 * that meet along a line then agree on every pixel, even if their corners differ. A mask needs the
 * sizes back. */
static bool set_edges(const wb_camera *cam, const wb_point3 *edges, wb_outline *o) {
    double sizes[4];
    for (int i = 0; i < 4; i++) {
        const wb_point3 e = edges[i];
        sizes[i] = wb_size_of((wb_point3){e.x, e.y, 0x1p-20 * e.z}) + 1e-300;
        const double divisor = cam->handedness * sizes[i];
        o->a[i] = coefficient(e.x / divisor);
        o->b[i] = coefficient(e.y / divisor);
        o->c[i] = coefficient(e.z / divisor);
    }
    const bool has_mask = o->mask[0] | o->mask[1];
    o->mask_scales[0] = has_mask ? coefficient(WB_MIN(sizes[1] / sizes[3], 0x1p60)) : 1;
    o->mask_scales[1] = has_mask ? coefficient(WB_MIN(sizes[2] / sizes[0], 0x1p60)) : 1;
    const double size = (sizes[0] + sizes[1]) + (sizes[2] + sizes[3]);
    return size > 1e-290 && size < 1e290;
}

bool wb_project(const wb_camera *cam, const wb_portal *portal, wb_outline *o) {
    const wb_portal_quad q = wb_quad_of(portal);
    const double height = wb_dot(q.normal, cam->eye) - wb_dot(q.normal, q.middle) * cam->eye_w;
    if (!(cam->handedness * height < 0) ||
        !set_depth(cam, q.middle, q.diagonals[0], q.diagonals[1], o->depth))
        return false;
    o->exit = portal->exit;
    o->mask[0] = (uint32_t)portal->mask;
    o->mask[1] = (uint32_t)(portal->mask >> 32);
    wb_point3 corners[4];
    wb_point3 edges[4];
    for (int i = 0; i < 4; i++)
        corners[i] = wb_plus(transformed(cam, q.corners[i]), cam->shift);
    for (int i = 0; i < 4; i++)
        edges[i] = wb_cross(corners[i], corners[(i + 1) % 4]);
    return set_edges(cam, edges, o);
}

/* Rounding can dent a polygon, and then a cut adds more than one corner. */
constexpr int MOST_CORNERS = 24;

/* Keeps the part of a polygon where the edge function is not negative, and returns its corner
 * count. */
WB_INLINE size_t clip(const wb_point2 *from, size_t count, wb_point3 edge, wb_point2 *to) {
    WB_ASSERT(count > 0 && count + count / 2 <= MOST_CORNERS);
    size_t kept = 0;
    wb_point2 last = from[count - 1];
    double last_value = edge.x * last.x + edge.y * last.y + edge.z;
    for (size_t i = 0; i < count; i++) {
        const double value = edge.x * from[i].x + edge.y * from[i].y + edge.z;
        if ((value < 0) != (last_value < 0)) {
            const double share = last_value / (last_value - value);
            to[kept++] = (wb_point2){last.x + (from[i].x - last.x) * share,
                                     last.y + (from[i].y - last.y) * share};
        }
        to[kept] = last = from[i];
        kept += value >= 0;
        last_value = value;
    }
    return kept;
}

wb_pixels wb_outline_pixels(const wb_camera *cam, const wb_outline *o, wb_pixels r) {
    WB_ASSERT(wb_has_pixels(r));
    unsigned cutting = 0;
    bool is_outside = false;
    for (unsigned i = 0; i < 4; i++) {
        const float xs[] = {o->a[i] * (float)r.left, o->a[i] * (float)r.right};
        const float ys[] = {o->b[i] * (float)r.top + o->c[i], o->b[i] * (float)r.bottom + o->c[i]};
        is_outside |= WB_MAX(xs[0], xs[1]) + WB_MAX(ys[0], ys[1]) < 0;
        cutting |= (unsigned)(WB_MIN(xs[0], xs[1]) + WB_MIN(ys[0], ys[1]) < 0) << i;
    }
    if (is_outside || !cutting)
        return is_outside ? WB_NO_PIXELS : r;
    wb_point2 rings[2][MOST_CORNERS];
    memcpy(rings[0],
           (const wb_point2[]){
               {r.left, r.top}, {r.right, r.top}, {r.right, r.bottom}, {r.left, r.bottom}},
           4 * sizeof(wb_point2));
    size_t count = 4;
    int ring = 0;
    for (; cutting && count; cutting &= cutting - 1, ring = !ring) {
        const unsigned i = wb_lowest_bit(cutting);
        const double slack = wb_rounding_of(o->a[i], o->b[i], o->c[i], cam->width, cam->height);
        count =
            clip(rings[ring], count, (wb_point3){o->a[i], o->b[i], o->c[i] + slack}, rings[!ring]);
    }
    wb_pixels found = WB_NO_PIXELS;
    for (const wb_point2 *p = rings[ring]; p < rings[ring] + count; p++)
        found = (wb_pixels){WB_MIN(found.left, (int32_t)(p->x + 0.999)),
                            WB_MIN(found.top, (int32_t)(p->y + 0.999)),
                            WB_MAX(found.right, (int32_t)(p->x + 0.001)),
                            WB_MAX(found.bottom, (int32_t)(p->y + 0.001))};
    return wb_has_pixels(found) ? found : WB_NO_PIXELS;
}
