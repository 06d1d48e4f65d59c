/* What a finder holds: the portals by room, and the frame in hand. */
#ifndef WB_PORTALS_FINDER_H
#define WB_PORTALS_FINDER_H

#include "core/instance.h"
#include "core/sort.h"
#include "portals/project.h"

constexpr uint32_t WB_NOT_A_ROOM = UINT32_MAX;

/* A volume that some portal names. Rooms and links are the nodes and arcs of the portal graph. */
typedef struct wb_room {
    uint32_t volume;
    uint32_t first_link; /* its links end where the next room's start */
    bool has_inner;      /* some portal out of it is not outer */
    /* The rest belongs to a walk, in which rooms wait in a queue to be visited. */
    uint32_t visits, next_waiting;
    bool is_seen, is_waiting;
    wb_pixels pixels; /* through which it may be seen */
    wb_outline_group group;
} wb_room;

/* A portal out of a room. */
typedef struct wb_link {
    uint32_t portal, exit_room;
    bool is_outer;
} wb_link;

/* A projected portal, and a rectangle round the pixels that may cross it. */
typedef struct wb_extent {
    wb_link link;
    wb_pixels pixels;
} wb_extent;

/* The numbers of its scratch buffers. */
enum {
    WB_FINDER_PORTALS,
    WB_FINDER_ROOMS,
    WB_FINDER_LINKS,
    WB_FINDER_ORDER,
    WB_FINDER_OUTLINES,
    WB_FINDER_EXTENTS,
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
    wb_link *links; /* by room */
    uint32_t portal_count, room_count;
    enum { WB_BUILT, WB_WALKED, WB_BINNED } progress;
    wb_outline *outlines;
    wb_extent *extents; /* one for each outline */
    uint32_t *seen_rooms, *seen_volumes, *seen_portals;
    uint32_t seen_count;
    wb_portal_buffers buffers;
};

/* outer.c: sets each link's `is_outer` and each room's `has_inner`. `ends` is sorted, and has two
 * items for portal i: its entry with the value 2i, and its exit with 2i + 1. */
void wb_mark_outer(wb_portal_finder *finder, const wb_keyed *ends);

/* eye.c: returns the eye's room, given the one that the view names. It may nudge the camera. */
uint32_t wb_place_eye(const wb_portal_finder *finder, wb_camera *camera, uint32_t start);

/* walk.c: sets the outlines, extents and seen rooms, and the buffers' volume, group and count. */
void wb_walk(wb_portal_finder *finder, wb_camera *camera);

/* bin.c: false if memory ran out. */
bool wb_bin(wb_portal_finder *finder);

#endif
