/* The walk finds the rooms and portals that may be visible. Each room has a rectangle of the screen
 * through which it may be seen. A visit clips the room's portals to that, and widens the rectangles
 * of the rooms behind them, which are visited again if they grow.
 *
 *     +-- room 1: the screen -------+
 *     |   +-- room 2 ----+          |
 *     |   |       +------+ - - +    |    Room 3 gets only the part of its door
 *     |   |       |room 3|     :    |    that is inside the rectangle of room 2.
 *     |   +-------+------+ - - +    |
 *     +-----------------------------+
 *
 * Cost: a room has a bounded number of visits, so the time is linear in the portals that are
 * reached whatever cycles there are, unlike that of a walk along every path.
 * Source: Luebke and Georges, "Portals and Mirrors", 1995. */
#include "portals/finder.h"

/* After so many visits, a room that still grows is given the whole screen. */
constexpr int MOST_VISITS = 8;

typedef struct walker {
    wb_portal_finder *finder;
    const wb_camera *camera;
    wb_pixels screen;
    uint32_t first_waiting, last_waiting, outline_count;
} walker;

static wb_pixels joined(wb_pixels a, wb_pixels b) {
    return (wb_pixels){WB_MIN(a.left, b.left), WB_MIN(a.top, b.top), WB_MAX(a.right, b.right),
                       WB_MAX(a.bottom, b.bottom)};
}

/* Adds pixels to those through which a room may be seen, and queues it if any are new. */
static void see(walker *w, uint32_t index, wb_pixels pixels) {
    wb_portal_finder *f = w->finder;
    wb_room *room = &f->rooms[index];
    if (!room->is_seen) {
        *room = (wb_room){room->volume, room->first_link, room->has_inner, .is_seen = true,
                          .pixels = WB_NO_PIXELS};
        WB_ASSERT(f->seen_count < f->room_count);
        f->seen_rooms[f->seen_count++] = index;
    }
    const wb_pixels old = room->pixels;
    if (pixels.left >= old.left && pixels.top >= old.top && pixels.right <= old.right &&
        pixels.bottom <= old.bottom)
        return;
    room->pixels = room->visits < MOST_VISITS ? joined(old, pixels) : w->screen;
    if (room->is_waiting)
        return;
    room->is_waiting = true;
    room->next_waiting = WB_NOT_A_ROOM;
    if (w->first_waiting == WB_NOT_A_ROOM)
        w->first_waiting = index;
    else
        f->rooms[w->last_waiting].next_waiting = index;
    w->last_waiting = index;
}

/* An outline's `floor`. After an outer portal it is under the depth by many times its rounding, and
 * there is none if all the portals of the next room are outer, since those ignore it. */
static float floor_of(const walker *w, const wb_link *link, const float *depth) {
    if (!link->is_outer)
        return depth[2];
    if (!w->finder->rooms[link->exit_room].has_inner)
        return WB_NO_FLOOR;
    return depth[2] -
           16 * wb_rounding_of(depth[0], depth[1], depth[2], w->camera->width, w->camera->height);
}

static void project_links(walker *w, wb_room *room) {
    wb_portal_finder *f = w->finder;
    room->group.first = w->outline_count;
    for (const wb_link *link = f->links + room->first_link; link < f->links + room[1].first_link;
         link++) {
        wb_outline *o = &f->outlines[w->outline_count];
        if (!f->portals[link->portal].is_open ||
            !wb_project(w->camera, &f->portals[link->portal], o))
            continue;
        o->is_outer = link->is_outer;
        o->floor = floor_of(w, link, o->depth);
        f->extents[w->outline_count++].link = *link;
    }
    room->group.end = w->outline_count;
}

static void visit(walker *w, wb_room *room) {
    wb_portal_finder *f = w->finder;
    WB_ASSERT(room->is_seen && room->visits <= MOST_VISITS + 1);
    if (room->visits++ == 0)
        project_links(w, room);
    const bool is_tiled = f->instance.kernel->features & WB_PORTALS_TILES;
    for (uint32_t i = room->group.first; i < room->group.end; i++) {
        wb_extent *s = &f->extents[i];
        s->pixels =
            is_tiled ? wb_outline_pixels(w->camera, &f->outlines[i], room->pixels) : w->screen;
        if (wb_has_pixels(s->pixels))
            see(w, s->link.exit_room, s->pixels);
    }
}

/* Removes the outlines that have no pixels, and points each of the rest at those of its exit. Rooms
 * were first visited in the order that they were seen, so outlines only move down. */
static void drop_unseen(wb_portal_finder *f) {
    uint32_t kept = 0;
    for (uint32_t k = 0; k < f->seen_count; k++) {
        wb_room *room = &f->rooms[f->seen_rooms[k]];
        const wb_outline_group all = room->group;
        WB_ASSERT(kept <= all.first && !room->is_waiting);
        room->group.first = kept;
        for (uint32_t i = all.first; i < all.end; i++) {
            f->outlines[kept] = f->outlines[i];
            f->extents[kept] = f->extents[i];
            kept += wb_has_pixels(f->extents[i].pixels);
        }
        room->group.end = kept;
        room->is_seen = false;
    }
    for (uint32_t i = 0; i < kept; i++) {
        f->outlines[i].next = f->rooms[f->extents[i].link.exit_room].group;
        f->seen_portals[i] = f->extents[i].link.portal;
    }
    f->buffers.outline_count = kept;
}

static uint32_t room_of(const wb_portal_finder *f, uint32_t volume) {
    uint32_t first = 0;
    for (uint32_t count = f->room_count; count > 1; count -= count / 2)
        first += f->rooms[first + count / 2].volume <= volume ? count / 2 : 0;
    return f->room_count && f->rooms[first].volume == volume ? first : WB_NOT_A_ROOM;
}

void wb_walk(wb_portal_finder *f, wb_camera *camera) {
    walker w = {f,
                camera,
                {0, 0, (int32_t)camera->width - 1, (int32_t)camera->height - 1},
                .first_waiting = WB_NOT_A_ROOM};
    uint32_t start = room_of(f, f->buffers.volume);
    f->seen_count = 0;
    if (start != WB_NOT_A_ROOM && wb_has_pixels(w.screen)) {
        start = wb_place_eye(f, camera, start);
        f->buffers.volume = f->rooms[start].volume;
        see(&w, start, w.screen);
        for (uint32_t i = 0;
             !(f->instance.kernel->features & WB_PORTALS_NARROWS) && i < f->room_count; i++)
            see(&w, i, w.screen);
    }
    while (w.first_waiting != WB_NOT_A_ROOM) {
        wb_room *room = &f->rooms[w.first_waiting];
        w.first_waiting = room->next_waiting;
        room->is_waiting = false;
        visit(&w, room);
    }
    drop_unseen(f);
    if (f->seen_count)
        f->buffers.group = f->rooms[start].group;
}
