/* Cuts a door in each wall that has one room behind it, and a window in each that has none. Sizes
 * are shares of a room's height. */
#include "tours/tour.h"

typedef struct opening {
    double width, bottom, top;
    uint64_t mask; /* a quarter of the openings of this kind have it */
} opening;

static const opening ARCHED_DOOR = {0.4, 0.02, 0.72, 0xC381000000000000};
static const opening BARRED_WINDOW = {0.55, 0.3, 0.75, 0x2424242424242424};

typedef struct wall {
    uint32_t volume;
    wb_point3 normal, foot, along, up; /* `up` is as long as the room is high */
    double height;
} wall;

static uint32_t volume_beside(const level *l, const wall *w, wb_point3 at, double side) {
    const double step = 0.002 * w->height + 0x1p-20 * wb_size_of(at);
    return wb_volumes_find_one(l->index, narrowed(wb_plus(at, wb_times(w->normal, side * step))));
}

/* False unless all its corners are between this room and one other volume. */
static bool place(const level *l, const wall *w, const opening *kind, double shift, wb_portal *p) {
    bool fits = true;
    for (int i = 0; i < 4; i++) {
        const double across = (shift + (i == 1 || i == 2 ? 0.5 : -0.5) * kind->width) * w->height;
        const wb_point3 corner =
            wb_plus(w->foot, wb_plus(wb_times(w->along, across),
                                     wb_times(w->up, i < 2 ? kind->bottom : kind->top)));
        const uint32_t beyond = volume_beside(l, w, corner, 1);
        fits =
            fits && volume_beside(l, w, corner, -1) == w->volume && (i == 0 || beyond == p->exit);
        p->corners[i] = narrowed(corner);
        p->exit = beyond;
    }
    p->entry = w->volume;
    return fits && (kind == &BARRED_WINDOW ? p->exit == WB_OUTSIDE : p->exit > w->volume);
}

static void cut_wall(const level *l, const wall *w, random_stream *stream, GArray *portals) {
    constexpr int ATTEMPTS = 3;
    const opening *kind = volume_beside(l, w, wb_plus(w->foot, wb_times(w->up, 0.5)), 1)
                              ? &ARCHED_DOOR
                              : &BARRED_WINDOW;
    wb_portal p = {};
    for (int attempt = 0; !place(l, w, kind, random_even(stream), &p);)
        if (++attempt == ATTEMPTS)
            return;
    p.mask = random_below(stream, 4) ? 0 : kind->mask;
    p.is_open = random_below(stream, 10) != 0;
    portal_append_both_ways(portals, &p);
}

static wall wall_of(const wb_solid *solid, const wb_face *face, uint32_t volume) {
    const wb_box box = wb_box_of(solid->corners, solid->corner_count);
    wall w = {volume, face->plane.normal, .height = box.high.z - box.low.z};
    w.along = wb_unit(wb_cross(w.normal, (wb_point3){0, 0, 1}));
    const wb_point3 slope = wb_cross(w.along, w.normal);
    w.up = wb_times(slope, w.height / slope.z);
    for (uint32_t i = 0; i < face->count; i++)
        w.foot = wb_plus(
            w.foot, wb_times(solid->corners[solid->loops[face->first + i]], 1.0 / face->count));
    w.foot = wb_minus(w.foot, wb_times(w.up, (w.foot.z - box.low.z) / w.height));
    return w;
}

GArray *cut_openings(const level *l, size_t most, random_stream stream) {
    GArray *portals = g_array_new(FALSE, TRUE, sizeof(wb_portal));
    for (uint32_t i = 0; i < l->volumes.count; i++) {
        const wb_solid *solid = &l->solids[i];
        for (uint32_t k = 0; k < solid->face_count && portals->len < most; k++)
            if (fabs(solid->faces[k].plane.normal.z) < 0.5)
                cut_wall(l, (wall[]){wall_of(solid, &solid->faces[k], i + 1)}, &stream, portals);
    }
    return g_array_set_size(portals, (guint)MIN(portals->len, most));
}
