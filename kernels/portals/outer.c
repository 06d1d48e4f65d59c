/* Finds which portals are outer, as portals.h defines it: no way into their volume lies beyond
 * them. A ray can only reach such a portal after it came in, so the order of their rounded depths,
 * which tie or swap where portals meet, need not be asked. */
#include "portals/finder.h"
#include "portals/quad.h"

/* Keeps a build linear. Past this, only the box round the ways in is tried. */
constexpr size_t MOST_WAYS_IN = 256;

/* The ends of portals at one room. */
typedef struct doorways {
    const wb_portal *portals;
    const wb_keyed *first, *end;
    size_t ways_in;
    wb_box box; /* round those */
} doorways;

static const wb_portal *way_in(const doorways *d, const wb_keyed *end) {
    return end->value % 2 ? &d->portals[end->value / 2] : nullptr;
}

static doorways doorways_from(const wb_portal *portals, const wb_keyed *first,
                              const wb_keyed *last) {
    doorways d = {portals,
                  first,
                  first,
                  0,
                  {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}}};
    for (; d.end < last && d.end->key == first->key; d.end++) {
        const wb_portal *in = way_in(&d, d.end);
        for (int i = 0; in && i < 4; i++)
            d.box = wb_box_with(d.box, wb_widen(in->corners[i]));
        d.ways_in += in != nullptr;
    }
    return d;
}

static bool is_any_beyond(const doorways *d, wb_point3 outwards, double limit) {
    for (const wb_keyed *end = d->first; end < d->end; end++) {
        const wb_portal *in = way_in(d, end);
        for (int i = 0; in && i < 4; i++)
            if (wb_dot(outwards, wb_widen(in->corners[i])) > limit)
                return true;
    }
    return false;
}

static bool is_outer(const doorways *d, const wb_portal *portal) {
    if (d->ways_in == 0 || portal->entry == portal->exit)
        return d->ways_in == 0;
    const wb_portal_quad q = wb_quad_of(portal);
    const wb_point3 outwards = wb_times(q.normal, -1);
    const double own = wb_dot(outwards, q.middle);
    const double rounding = wb_quad_rounding(&q) * wb_size_of(outwards);
    /* A volume without depth could be part of a cycle. */
    if (-wb_box_reach(&d->box, q.normal) >= own - rounding)
        return false;
    return wb_box_reach(&d->box, outwards) <= own + rounding ||
           (d->ways_in <= MOST_WAYS_IN && d->end - d->first <= 4 * (ptrdiff_t)MOST_WAYS_IN &&
            !is_any_beyond(d, outwards, own + rounding));
}

void wb_mark_outer(wb_portal_finder *f, const wb_keyed *ends) {
    const wb_keyed *const last = ends + 2 * (size_t)f->portal_count;
    for (wb_room *room = f->rooms; room < f->rooms + f->room_count; room++) {
        const doorways d = doorways_from(f->portals, ends, last);
        for (wb_way *way = f->ways + room->first_way; way < f->ways + room[1].first_way; way++) {
            way->is_outer = is_outer(&d, &f->portals[way->portal]);
            room->has_inner |= !way->is_outer;
        }
        ends = d.end;
    }
}
