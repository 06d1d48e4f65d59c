/* Each room has a rectangle of the screen through which it may be seen, and is visited again when
 * that grows (after Luebke and Georges, 1995). Unlike a walk along every path, this takes linear
 * time whatever cycles there are. */
#include "portals/finder.h"

/* A room that keeps growing is given the whole screen. */
constexpr int MOST_VISITS = 8;

typedef struct walker {
    wb_portal_finder *finder;
    const wb_lens *lens;
    wb_pixels screen;
    uint32_t first_waiting, last_waiting, outline_count;
} walker;

static wb_pixels joined(wb_pixels a, wb_pixels b) {
    return (wb_pixels){WB_MIN(a.left, b.left), WB_MIN(a.top, b.top), WB_MAX(a.right, b.right),
                       WB_MAX(a.bottom, b.bottom)};
}

static void see(walker *w, uint32_t index, wb_pixels pixels) {
    wb_portal_finder *f = w->finder;
    wb_room *room = &f->rooms[index];
    if (!room->is_seen) {
        *room = (wb_room){room->volume, room->first_way, room->has_inner, .is_seen = true,
                          .pixels = WB_NO_PIXELS};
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
    room->next_waiting = WB_NO_ROOM_YET;
    *(w->first_waiting == WB_NO_ROOM_YET ? &w->first_waiting
                                         : &f->rooms[w->last_waiting].next_waiting) = index;
    w->last_waiting = index;
}

/* Only portals that are not outer ask for the floor. After an outer one it is lower by many times
 * the rounding of a depth. */
static float floor_of(const walker *w, const wb_way *way, const float *depth) {
    if (!way->is_outer)
        return depth[2];
    if (!w->finder->rooms[way->exit_room].has_inner)
        return WB_NO_FLOOR;
    return depth[2] -
           16 * wb_rounding_of(depth[0], depth[1], depth[2], w->lens->width, w->lens->height);
}

static void project_ways(walker *w, wb_room *room) {
    wb_portal_finder *f = w->finder;
    room->group.first = w->outline_count;
    for (const wb_way *way = f->ways + room->first_way; way < f->ways + room[1].first_way; way++) {
        wb_outline *o = &f->outlines[w->outline_count];
        if (!f->portals[way->portal].is_open || !wb_project(w->lens, &f->portals[way->portal], o))
            continue;
        o->is_outer = way->is_outer;
        o->floor = floor_of(w, way, o->depth);
        f->sightings[w->outline_count++].way = *way;
    }
    room->group.end = w->outline_count;
}

static void visit(walker *w, wb_room *room) {
    wb_portal_finder *f = w->finder;
    if (room->visits++ == 0)
        project_ways(w, room);
    const bool is_tiled = f->instance.kernel->features & WB_PORTALS_TILES;
    for (uint32_t i = room->group.first; i < room->group.end; i++) {
        wb_sighting *s = &f->sightings[i];
        s->pixels =
            is_tiled ? wb_outline_pixels(w->lens, &f->outlines[i], room->pixels) : w->screen;
        if (wb_has_pixels(s->pixels))
            see(w, s->way.exit_room, s->pixels);
    }
}

/* Rooms were first visited in the order that they were seen, so outlines only move down. */
static void drop_unseen(wb_portal_finder *f) {
    uint32_t kept = 0;
    for (uint32_t k = 0; k < f->seen_count; k++) {
        wb_room *room = &f->rooms[f->seen_rooms[k]];
        const wb_outline_group all = room->group;
        room->group.first = kept;
        for (uint32_t i = all.first; i < all.end; i++) {
            f->outlines[kept] = f->outlines[i];
            f->sightings[kept] = f->sightings[i];
            kept += wb_has_pixels(f->sightings[i].pixels);
        }
        room->group.end = kept;
        room->is_seen = false;
    }
    for (uint32_t i = 0; i < kept; i++) {
        f->outlines[i].next = f->rooms[f->sightings[i].way.exit_room].group;
        f->seen_portals[i] = f->sightings[i].way.portal;
    }
    f->buffers.outline_count = kept;
}

static uint32_t room_of(const wb_portal_finder *f, uint32_t volume) {
    uint32_t first = 0;
    for (uint32_t count = f->room_count; count > 1; count -= count / 2)
        first += f->rooms[first + count / 2].volume <= volume ? count / 2 : 0;
    return f->room_count && f->rooms[first].volume == volume ? first : WB_NO_ROOM_YET;
}

void wb_walk(wb_portal_finder *f, wb_lens *lens) {
    walker w = {f,
                lens,
                {0, 0, (int32_t)lens->width - 1, (int32_t)lens->height - 1},
                .first_waiting = WB_NO_ROOM_YET};
    uint32_t start = room_of(f, f->buffers.volume);
    f->seen_count = 0;
    if (start != WB_NO_ROOM_YET && wb_has_pixels(w.screen)) {
        start = wb_place_eye(f, lens, start);
        f->buffers.volume = f->rooms[start].volume;
        see(&w, start, w.screen);
        for (uint32_t i = 0;
             !(f->instance.kernel->features & WB_PORTALS_NARROWS) && i < f->room_count; i++)
            see(&w, i, w.screen);
    }
    while (w.first_waiting != WB_NO_ROOM_YET) {
        wb_room *room = &f->rooms[w.first_waiting];
        w.first_waiting = room->next_waiting;
        room->is_waiting = false;
        visit(&w, room);
    }
    drop_unseen(f);
    if (f->seen_count)
        f->buffers.group = f->rooms[start].group;
}
