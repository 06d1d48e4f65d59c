/* Where the camera is in each frame. It sees 60 degrees from top to bottom. */
#include "tours/tour.h"

constexpr double HALF_HEIGHT = 0.57735;
static const wb_point3 UP = {0, 0, 1};

static wb_box box_of_volume(const level *l, uint32_t id) {
    const wb_solid *solid = id - 1 < l->volumes.count ? &l->solids[id - 1] : nullptr;
    return solid && solid->corner_count ? wb_box_of(solid->corners, solid->corner_count)
                                        : (wb_box){{0, 0, 0}, {1, 1, 1}};
}

static wb_point3 middle_of_volume(const level *l, uint32_t id) {
    wb_point3 middle = {0, 0, 0};
    for (uint32_t i = 0; id <= l->volumes.count && i < l->solids[id - 1].corner_count; i++)
        middle = wb_plus(
            middle, wb_times(l->solids[id - 1].corners[i], 1.0 / l->solids[id - 1].corner_count));
    return middle;
}

/* A camera that walks from room to room. */
typedef struct camera_path {
    const level *level;
    random_stream stream;
    uint32_t start, room, previous;
    wb_point3 at, goal, heading;
    bool is_goal_a_door;
} camera_path;

/* Any open door, and the one that it came by only if there is no other. */
static const wb_portal *choose_door(camera_path *s) {
    const level *l = s->level;
    const wb_portal *door = nullptr;
    size_t onward = 0;
    for (uint32_t i = s->room <= l->volumes.count ? l->first_portal[s->room] : NO_PORTAL;
         i != NO_PORTAL; i = l->next_portal[i]) {
        const wb_portal *p = &l->portals[i];
        if (p->is_open && p->entry && p->exit &&
            (p->exit == s->previous ? !door : random_below(&s->stream, ++onward) == 0))
            door = p;
    }
    return door;
}

/* From the middle of a room to a door, and on to the next middle. At a dead end it starts again. */
static void choose_goal(camera_path *s) {
    const wb_portal *door = s->is_goal_a_door ? nullptr : choose_door(s);
    if (door) {
        s->goal = wb_times(wb_plus(wb_widen(door->corners[0]), wb_widen(door->corners[2])), 0.5);
        s->previous = s->room;
        s->room = door->exit;
    } else if (s->is_goal_a_door) {
        s->goal = middle_of_volume(s->level, s->room);
    } else {
        s->at = s->goal = middle_of_volume(s->level, s->room = s->start);
    }
    s->is_goal_a_door = door != nullptr;
    const wb_point3 flat = {s->goal.x - s->at.x, s->goal.y - s->at.y, 0};
    s->heading = wb_size_of(flat) > 0 ? wb_unit(flat) : s->heading;
}

static void advance(camera_path *s, double distance) {
    constexpr int MOST_LEGS = 1 << 16;
    for (int leg = 0; leg < MOST_LEGS; leg++) {
        const wb_point3 way = wb_minus(s->goal, s->at);
        const double length = sqrt(wb_dot(way, way));
        if (length > distance) {
            s->at = wb_plus(s->at, wb_times(way, distance / length));
            return;
        }
        distance -= length;
        s->at = s->goal;
        choose_goal(s);
    }
}

static shot next_shot(camera_path *s, double distance, uint32_t width, uint32_t height) {
    advance(s, distance);
    const double yaw = 0.8 * random_even(&s->stream);
    const wb_point3 ahead = {s->heading.x - yaw * s->heading.y, s->heading.y + yaw * s->heading.x,
                             0.3 * random_even(&s->stream)};
    return (shot){wb_perspective_view(s->at, ahead, UP, HALF_HEIGHT, width, height), s->at};
}

/* A view from a circle round the rooms that have portals. The sun's rays start beyond all the
 * volumes. */
static shot orbit_shot(const level *l, double turns, bool is_sun, uint32_t width, uint32_t height) {
    wb_box box = box_of_volume(l, l->portal_count ? l->portals->entry : 1);
    wb_box world = box;
    for (uint32_t id = 1; id <= l->volumes.count; id++) {
        const wb_box own = box_of_volume(l, id);
        world = wb_box_with(wb_box_with(world, own.low), own.high);
        if (l->first_portal[id] != NO_PORTAL)
            box = wb_box_with(wb_box_with(box, own.low), own.high);
    }
    const wb_point3 half = wb_times(wb_minus(box.high, box.low), 0.5);
    const double radius = sqrt(wb_dot(half, half));
    const wb_point2 way = direction_at(turns - floor(turns));
    const wb_point3 ahead = wb_unit((wb_point3){way.x, way.y, is_sun ? -0.6 : -0.15});
    const double distance = is_sun ? 2 * wb_size_of(wb_minus(world.high, world.low)) : 1.5 * radius;
    const wb_point3 origin = wb_minus(wb_plus(box.low, half), wb_times(ahead, distance));
    return (shot){is_sun ? wb_orthographic_view(origin, ahead, UP, 0.8 * radius, width, height)
                         : wb_perspective_view(origin, ahead, UP, HALF_HEIGHT, width, height),
                  origin};
}

void plan_shots(const level *l, const json_t *values, shot *shots, size_t count) {
    const uint32_t width = (uint32_t)json_integer_at(values, "columns");
    const uint32_t height = (uint32_t)json_integer_at(values, "rows");
    camera_path s = {l, second_random_from(values), .start = 1, .heading = {1, 0, 0}};
    for (size_t i = l->portal_count; i-- > 0;)
        if (l->portals[i].is_open && l->portals[i].entry && l->portals[i].exit)
            s.start = l->portals[i].entry;
    s.at = s.goal = middle_of_volume(l, s.room = s.start);
    const wb_box room = box_of_volume(l, s.start);
    memset(shots, 0, count * sizeof *shots);
    for (size_t i = 0; i < count; i++) {
        const shot taken =
            json_text_is(values, "camera", "inside")
                ? next_shot(&s, i ? 0.6 * (room.high.z - room.low.z) : 0, width, height)
                : orbit_shot(l, 0.03 + 0.09 * (double)i, json_text_is(values, "camera", "sun"),
                             width, height);
        /* Its padding stays 0, for the world's hash. */
        memcpy(&shots[i].view, &taken.view, offsetof(wb_view, is_reversed) + sizeof(bool));
        shots[i].origin = taken.origin;
        shots[i].view.volume = wb_volumes_find_one(l->index, narrowed(taken.origin));
    }
}
