/* Finds which portals are outer, as portals.h defines it: no portal into their volume lies beyond
 * them. A ray can only reach such a portal after it came in, so the order of their rounded depths,
 * which tie or swap where portals meet, need not be asked. */
#include "portals/finder.h"
#include "portals/quad.h"

/* The most portals into a room that are tried one by one, which keeps a build linear. Past this,
 * only the box round them is tried. */
constexpr size_t MOST_ENTRANCES = 256;

/* The ends of portals at one room. */
typedef struct room_ends {
    const wb_portal *portals;
    const wb_keyed *first, *end;
    size_t entrances; /* how many lead into it */
    wb_box box;       /* round those */
} room_ends;

/* The portal, if this is the end that it leads to, or else NULL. */
static const wb_portal *entrance(const room_ends *d, const wb_keyed *end) {
    return end->value % 2 ? &d->portals[end->value / 2] : nullptr;
}

static room_ends room_ends_from(const wb_portal *portals, const wb_keyed *first,
                                const wb_keyed *last) {
    room_ends d = {portals,
                   first,
                   first,
                   0,
                   {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}}};
    for (; d.end < last && d.end->key == first->key; d.end++) {
        const wb_portal *in = entrance(&d, d.end);
        for (int i = 0; in && i < 4; i++)
            d.box = wb_box_with(d.box, wb_widen(in->corners[i]));
        d.entrances += in != nullptr;
    }
    return d;
}

static bool is_any_beyond(const room_ends *d, wb_point3 outwards, double limit) {
    for (const wb_keyed *end = d->first; end < d->end; end++) {
        const wb_portal *in = entrance(d, end);
        for (int i = 0; in && i < 4; i++)
            if (wb_dot(outwards, wb_widen(in->corners[i])) > limit)
                return true;
    }
    return false;
}

static bool is_outer(const room_ends *d, const wb_portal *portal) {
    if (d->entrances == 0 || portal->entry == portal->exit)
        return d->entrances == 0;
    const wb_portal_quad q = wb_quad_of(portal);
    const wb_point3 outwards = wb_times(q.normal, -1);
    const double own = wb_dot(outwards, q.middle);
    const double rounding = wb_quad_rounding(&q) * wb_size_of(outwards);
    /* A volume without depth could be part of a cycle. */
    if (-wb_box_reach(&d->box, q.normal) >= own - rounding)
        return false;
    return wb_box_reach(&d->box, outwards) <= own + rounding ||
           (d->entrances <= MOST_ENTRANCES && d->end - d->first <= 4 * (ptrdiff_t)MOST_ENTRANCES &&
            !is_any_beyond(d, outwards, own + rounding));
}

void wb_mark_outer(wb_portal_finder *f, const wb_keyed *ends) {
    const wb_keyed *const last = ends + 2 * (size_t)f->portal_count;
    for (wb_room *room = f->rooms; room < f->rooms + f->room_count; room++) {
        WB_ASSERT(ends < last && ends->key == room->volume);
        const room_ends d = room_ends_from(f->portals, ends, last);
        for (wb_link *link = f->links + room->first_link; link < f->links + room[1].first_link;
             link++) {
            link->is_outer = is_outer(&d, &f->portals[link->portal]);
            room->has_inner |= !link->is_outer;
        }
        ends = d.end;
    }
}
