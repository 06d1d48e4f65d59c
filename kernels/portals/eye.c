/* Finds the volume that an eye near a doorway is really in. An engine's own idea of that can differ
 * by rounding, or lag by a hair, and then no ray would find the portal that is just behind it. */
#include "portals/finder.h"
#include "portals/quad.h"

constexpr int MOST_STEPS = 8;
constexpr int MOST_NUDGES = 4;

/* Where the eye is, seen from a portal. */
typedef struct eye_position {
    bool is_near;
    bool is_blocked;   /* by the mask */
    bool is_beside;    /* outside its edges by more than rounding */
    double height;     /* over it, on the side of its entry */
    double outside;    /* how far it is outside its edges, or 0 */
    double min_height; /* the least at which the portal can be projected */
} eye_position;

static eye_position eye_position_at(const wb_portal *portal, wb_point3 eye) {
    const wb_portal_quad q = wb_quad_of(portal);
    const double size = wb_quad_size(&q);
    const double rounding = wb_quad_rounding(&q);
    if (wb_size_of(wb_minus(eye, q.middle)) > size + 4 * rounding)
        return (eye_position){};
    const double twice_area = sqrt(wb_dot(q.normal, q.normal));
    const double reach = 0x1p-11 * twice_area / size + 4 * rounding;
    const wb_point3 normal = wb_times(q.normal, 1 / twice_area);
    eye_position b = {.height = wb_dot(normal, wb_minus(eye, q.middle)),
                      .min_height = 0x1p-14 * rounding};
    if (!(fabs(b.height) <= reach))
        return b;
    float areas[4];
    for (int i = 0; i < 4; i++) {
        const wb_point3 edge = wb_minus(q.corners[(i + 1) % 4], q.corners[i]);
        const double area = wb_dot(normal, wb_cross(edge, wb_minus(eye, q.corners[i])));
        if (area < 0)
            b.outside = wb_larger(b.outside, -area / sqrt(wb_dot(edge, edge)));
        areas[i] = (float)WB_MAX(area / twice_area, 0);
    }
    b.is_near = b.outside <= reach;
    b.is_blocked = portal->mask >> wb_mask_bit(areas) & 1;
    b.is_beside = b.outside > rounding;
    return b;
}

/* Of a room's open portals that the eye is just past, the one that it is most nearly behind. */
typedef struct passed_portal {
    const wb_link *link; /* or NULL */
    eye_position position;
    bool has_left; /* it is past an outer portal, so it cannot be in the room */
} passed_portal;

static passed_portal find_passed_portal(const wb_portal_finder *f, const wb_room *room,
                                        wb_point3 eye, double *min_height) {
    passed_portal best = {.position.outside = INFINITY};
    for (const wb_link *link = f->links + room->first_link; link < f->links + room[1].first_link;
         link++) {
        const wb_portal *portal = &f->portals[link->portal];
        const eye_position b = portal->is_open ? eye_position_at(portal, eye) : (eye_position){};
        if (b.is_near && fabs(b.height) < b.min_height)
            *min_height = wb_larger(*min_height, b.min_height);
        if (!b.is_near || b.height >= 0 || b.is_blocked)
            continue;
        best.has_left |= link->is_outer;
        if (b.outside < best.position.outside)
            best = (passed_portal){link, b, best.has_left};
    }
    return best;
}

/* Follows the portals that the eye is just past, and returns the room that it is in. Raises
 * *min_height if it is too near one. Round a corner, the way may lead through a portal that the eye
 * is only beside. From a concave room, such as outdoors, that does not show that the eye has left
 * it. */
static uint32_t follow_eye(const wb_portal_finder *f, uint32_t start, wb_point3 eye,
                           double *min_height) {
    uint32_t found = start;
    bool has_entered = true;
    for (uint32_t step = 0, room = start; step < MOST_STEPS; step++) {
        const passed_portal d = find_passed_portal(f, &f->rooms[room], eye, min_height);
        if (has_entered && !d.has_left)
            found = room;
        if (!d.link)
            break;
        room = d.link->exit_room;
        has_entered = d.has_left || !d.position.is_beside;
    }
    return found;
}

uint32_t wb_place_eye(const wb_portal_finder *f, wb_camera *camera, uint32_t start) {
    if (camera->eye_w == 0)
        return start;
    /* An eye exactly in a portal moves ahead, and off any line that a level is likely to have. */
    static const wb_point3 NUDGES[MOST_NUDGES] = {
        {0.31, 0.23, 0.17}, {-0.19, 0.29, 0.37}, {0.37, -0.13, 0.29}, {0.11, 0.41, -0.23}};
    for (int nudges = 0;; nudges++) {
        double min_height = 0;
        const uint32_t room =
            follow_eye(f, start, wb_times(camera->eye, 1 / camera->eye_w), &min_height);
        if (min_height == 0 || nudges == MOST_NUDGES)
            return room;
        wb_move_camera(camera,
                       wb_times(wb_plus(wb_unit(camera->w), NUDGES[nudges]), 16 * min_height));
    }
}
