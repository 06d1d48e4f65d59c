/* What a finder holds: the portals by room, and the frame in hand. */
#ifndef WB_PORTALS_FINDER_H
#define WB_PORTALS_FINDER_H

#include "core/instance.h"
#include "core/sort.h"
#include "portals/project.h"

constexpr uint32_t WB_NO_ROOM_YET = UINT32_MAX;

/* A volume that some portal names. */
typedef struct wb_room {
    uint32_t volume;
    uint32_t first_way; /* the next room's is the end */
    bool has_inner;     /* some way out of it is not outer */
    /* The rest belongs to a walk. */
    uint32_t visits, next_waiting;
    bool is_seen, is_waiting;
    wb_pixels pixels;
    wb_outline_group group;
} wb_room;

/* A portal out of a room, and where it is seen. */
typedef struct wb_way {
    uint32_t portal, exit_room;
    bool is_outer;
} wb_way;

typedef struct wb_sighting {
    wb_way way;
    wb_pixels pixels;
} wb_sighting;

enum {
    WB_FINDER_PORTALS,
    WB_FINDER_ROOMS,
    WB_FINDER_WAYS,
    WB_FINDER_ORDER,
    WB_FINDER_OUTLINES,
    WB_FINDER_SIGHTINGS,
    WB_FINDER_SEEN_ROOMS,
    WB_FINDER_VOLUMES,
    WB_FINDER_NUMBERS,
    WB_FINDER_STARTS,
    WB_FINDER_ITEMS
};

struct wb_portal_finder {
    wb_instance instance;
    wb_portal *portals;
    wb_room *rooms; /* by rising volume, and one more */
    wb_way *ways;   /* by room */
    uint32_t portal_count, room_count;
    enum { WB_BUILT, WB_WALKED, WB_BINNED } progress;
    wb_outline *outlines;
    wb_sighting *sightings; /* one for each outline */
    uint32_t *seen_rooms, *seen_volumes, *seen_portals;
    uint32_t seen_count;
    wb_portal_buffers buffers;
};

/* outer.c: `ends` is as for list_ways in portals.c. */
void wb_mark_outer(wb_portal_finder *finder, const wb_keyed *ends);

/* eye.c: returns the eye's room, given the one that the view names. It may move the lens by a hair.
 */
uint32_t wb_place_eye(const wb_portal_finder *finder, wb_lens *lens, uint32_t start);

/* walk.c: sets the outlines, sightings and what is seen, and the buffers' volume, group and count.
 */
void wb_walk(wb_portal_finder *finder, wb_lens *lens);

/* bin.c: false if memory ran out. */
bool wb_bin(wb_portal_finder *finder);

#endif
