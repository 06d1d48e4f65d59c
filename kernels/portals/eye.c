/* Finds the volume that an eye near a doorway is really in. An engine's own idea of that can differ
 * by rounding, or lag by a hair, and then no ray would find the portal that is just behind it. */
#include "portals/finder.h"
#include "portals/quad.h"

constexpr int MOST_STEPS = 8;
constexpr int MOST_NUDGES = 4;

/* Where the eye is, seen from a portal. */
typedef struct bearing {
    bool is_near;
    bool is_blocked; /* by the mask */
    bool is_beside;  /* outside its edges by more than rounding */
    double height;   /* over it, on the side of its entry */
    double outside;  /* its edges, or 0 */
    double doubt;    /* a height under this is too small to project by */
} bearing;

static bearing bearing_of(const wb_portal *portal, wb_point3 eye) {
    const wb_portal_quad q = wb_quad_of(portal);
    const double size = wb_quad_size(&q);
    const double rounding = wb_quad_rounding(&q);
    if (wb_size_of(wb_minus(eye, q.middle)) > size + 4 * rounding)
        return (bearing){};
    const double twice_area = sqrt(wb_dot(q.normal, q.normal));
    const double reach = 0x1p-11 * twice_area / size + 4 * rounding;
    const wb_point3 normal = wb_times(q.normal, 1 / twice_area);
    bearing b = {.height = wb_dot(normal, wb_minus(eye, q.middle)), .doubt = 0x1p-14 * rounding};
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
typedef struct departure {
    const wb_way *way; /* or NULL */
    bearing bearing;
    bool has_left; /* it is past an outer portal, so it cannot be in the room */
} departure;

static departure departure_from(const wb_portal_finder *f, const wb_room *room, wb_point3 eye,
                                double *doubt) {
    departure best = {.bearing.outside = INFINITY};
    for (const wb_way *way = f->ways + room->first_way; way < f->ways + room[1].first_way; way++) {
        const wb_portal *portal = &f->portals[way->portal];
        const bearing b = portal->is_open ? bearing_of(portal, eye) : (bearing){};
        if (b.is_near && fabs(b.height) < b.doubt)
            *doubt = wb_larger(*doubt, b.doubt);
        if (!b.is_near || b.height >= 0 || b.is_blocked)
            continue;
        best.has_left |= way->is_outer;
        if (b.outside < best.bearing.outside)
            best = (departure){way, b, best.has_left};
    }
    return best;
}

/* Round a corner, the way may lead through a portal that the eye is only beside. From a concave
 * room, such as outdoors, that does not show that the eye has left it. */
static uint32_t follow_eye(const wb_portal_finder *f, uint32_t start, wb_point3 eye,
                           double *doubt) {
    uint32_t found = start;
    bool has_entered = true;
    for (uint32_t step = 0, room = start; step < MOST_STEPS; step++) {
        const departure d = departure_from(f, &f->rooms[room], eye, doubt);
        if (has_entered && !d.has_left)
            found = room;
        if (!d.way)
            break;
        room = d.way->exit_room;
        has_entered = d.has_left || !d.bearing.is_beside;
    }
    return found;
}

uint32_t wb_place_eye(const wb_portal_finder *f, wb_lens *lens, uint32_t start) {
    if (lens->eye_w == 0)
        return start;
    /* An eye exactly in a portal moves ahead, and off any line that a level is likely to have. */
    static const wb_point3 ASKEW[MOST_NUDGES] = {
        {0.31, 0.23, 0.17}, {-0.19, 0.29, 0.37}, {0.37, -0.13, 0.29}, {0.11, 0.41, -0.23}};
    for (int nudges = 0;; nudges++) {
        double doubt = 0;
        const uint32_t room = follow_eye(f, start, wb_times(lens->eye, 1 / lens->eye_w), &doubt);
        if (doubt == 0 || nudges == MOST_NUDGES)
            return room;
        wb_move_lens(lens, wb_times(wb_plus(wb_unit(lens->w), ASKEW[nudges]), 16 * doubt));
    }
}
