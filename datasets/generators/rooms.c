/* A town of buildings, each storey of which is cut into rooms of its own. Rooms come building by
 * building, and neighbours have exactly opposite planes. */
#include "generators/generator.h"
#include "tours/tour.h"

#define OBLIQUE_PARAM                                                                              \
    {"oblique", WB_PARAM_REAL, "0.1", "the share of rooms that are cut in two by a leaning wall",  \
     .most = 1}

static const param params[] = {
    {"count", WB_PARAM_INTEGER, "1000", "rooms", .most = WB_MAX_HULL_INPUTS / 8.0},
    {"turned", WB_PARAM_REAL, "0.3", "the share of buildings that are turned", .most = 1},
    OBLIQUE_PARAM,
    {"street", WB_PARAM_REAL, "4", "the width between plots, which are 36 a side", .most = 1e6},
    {"outdoors", WB_PARAM_REAL, "0",
     "the side of a last volume, a cube round the first plot; 0 is none", .most = 1e9},
    SEED_PARAM,
    {0},
};

constexpr double PLOT = 36;
constexpr double LONGEST_ROOM = 7;

typedef struct site {
    GArray *planes, *ends;
    size_t wanted;
    random_stream stream;
    uint64_t oblique;
    wb_point3 axes[3], centre; /* of the building in hand */
} site;

/* In the building's own frame. */
typedef struct room {
    double low[3], high[3];
} room;

static double between(site *s, double low, double high) {
    return low + (high - low) * (random_even(&s->stream) + 0.5);
}

static wb_plane facing(wb_plane plane, double sign) {
    return (wb_plane){wb_times(plane.normal, sign), plane.offset * sign};
}

static void add_volume(site *s, const room *r, const wb_plane *cut) {
    if (s->ends->len == s->wanted)
        return;
    for (int side = 0; side < 6; side++) {
        const wb_point3 normal = s->axes[side / 2];
        const wb_plane plane = {normal, wb_dot(normal, s->centre) +
                                            (side % 2 ? r->high : r->low)[side / 2]};
        g_array_append_vals(s->planes, (wb_plane[]){facing(plane, side % 2 ? 1 : -1)}, 1);
    }
    g_array_append_vals(s->planes, cut, cut != nullptr);
    g_array_append_val(s->ends, s->planes->len);
}

static void add_room(site *s, const room *r) {
    if (!random_happens(&s->stream, s->oblique)) {
        add_volume(s, r, nullptr);
        return;
    }
    const wb_point2 way = direction_at(between(s, 0, 1));
    const wb_point3 normal = wb_unit((wb_point3){way.x, way.y, random_even(&s->stream)});
    wb_point3 middle = s->centre;
    for (int axis = 0; axis < 3; axis++)
        middle = wb_plus(middle, wb_times(s->axes[axis], (r->low[axis] + r->high[axis]) / 2));
    for (int sign = -1; sign <= 1; sign += 2)
        add_volume(s, r, (wb_plane[]){facing((wb_plane){normal, wb_dot(normal, middle)}, sign)});
}

static void divide(site *s, room r) {
    const int axis = r.high[1] - r.low[1] > r.high[0] - r.low[0];
    const double length = r.high[axis] - r.low[axis];
    if (length <= LONGEST_ROOM) {
        add_room(s, &r);
        return;
    }
    room second = r;
    r.high[axis] = second.low[axis] = r.low[axis] + length * between(s, 0.35, 0.65);
    divide(s, r);
    divide(s, second);
}

static void add_building(site *s, wb_point2 centre, bool is_turned) {
    const wb_point2 way = is_turned ? direction_at(between(s, 0, 0.25)) : (wb_point2){1, 0};
    s->axes[0] = (wb_point3){way.x, way.y, 0};
    s->axes[1] = (wb_point3){-way.y, way.x, 0};
    s->axes[2] = (wb_point3){0, 0, 1};
    s->centre = (wb_point3){centre.x, centre.y, 0};
    const double most = PLOT / 2 / (fabs(way.x) + fabs(way.y));
    const double x = most * between(s, 0.85, 1);
    const double y = most * between(s, 0.85, 1);
    const double height = between(s, 2.8, 3.6);
    for (size_t storey = 0, storeys = 4 + random_below(&s->stream, 3); storey < storeys; storey++)
        divide(s, (room){{-x, -y, (double)storey * height}, {x, y, (double)(storey + 1) * height}});
}

static void add_outdoors(site *s, double width) {
    if (width == 0)
        return;
    const double half = width / 2;
    solids_append_box(s->planes, s->ends, (wb_box){{-half, -half, -half}, {half, half, half}});
}

static bool generate(const json_t *values, bundle *world, GError **error) {
    g_autoptr(GArray) planes = g_array_new(FALSE, FALSE, sizeof(wb_plane));
    g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    const bool is_town = json_object_get(values, "count");
    site s = {planes, ends, is_town ? (size_t)json_integer_at(values, "count") : SIZE_MAX,
              random_from(values), .oblique = chance_from(values, "oblique")};
    const double pitch = PLOT + json_number_at(values, "street");
    const double turned = json_number_at(values, "turned");
    for (size_t i = 0; is_town ? ends->len < s.wanted : i == 0; i++) {
        const wb_point2 plot = place_in_batch(i);
        add_building(&s, (wb_point2){plot.x * pitch, plot.y * pitch}, is_among_share(i, turned));
    }
    add_outdoors(&s, json_number_at(values, "outdoors"));
    return bundle_add_copy(world, planes, error) && bundle_add_copy(world, ends, error);
}

const world_source building_generator = {
    "building",   "one building of rooms, for a camera outdoors",
    &solids_kind, (const param[]){OBLIQUE_PARAM, CAMERA_PARAM("outside"), SEED_PARAM, {0}},
    true,         .generate = generate};

const world_source rooms_generator = {"rooms",      "buildings packed with convex rooms",
                                      &solids_kind, params,
                                      true,         .generate = generate};
