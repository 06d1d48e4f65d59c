/* A space station: the hull is split by corridors into blocks, and each block by walls into rooms.
 * A room has a door to whatever lies beyond each side; a shut door is a blocked cell. */
#include "generators/generator.h"

constexpr int CORRIDOR_WIDTH = 2;
constexpr int ROOMS_PER_BLOCK = 4;

/* Axis 0 is x. It is all floor or still to be divided, and has a wall all round it. */
typedef struct area {
    size_t start[2], length[2];
} area;

typedef struct station {
    array *cells;
    size_t room;
    uint64_t open_chance;
    random_stream stream;
    GArray *doors;
} station;

static size_t extent(const station *s, int axis) {
    return axis ? s->cells->rows : s->cells->columns;
}

static uint8_t *cell_at(const station *s, int axis, size_t along, size_t across) {
    return axis ? grid_row(s->cells, along) + across : grid_row(s->cells, across) + along;
}

static void carve(const station *s, area a) {
    for (size_t y = a.start[1]; y < a.start[1] + a.length[1]; y++)
        memset(grid_row(s->cells, y) + a.start[0], 1, a.length[0]);
}

/* A door needs floor behind it, so of two neighbours the later one makes theirs. */
static void build_room(station *s, area a) {
    carve(s, a);
    for (int side = 0; side < 4; side++) {
        int axis = side % 2;
        size_t wall = side < 2 ? a.start[axis] - 1 : a.start[axis] + a.length[axis];
        size_t across = a.start[!axis] + random_below(&s->stream, a.length[!axis]);
        bool open = random_happens(&s->stream, s->open_chance);
        bool is_hull = wall == 0 || wall + 1 == extent(s, axis);
        if (is_hull || !*cell_at(s, axis, side < 2 ? wall - 1 : wall + 1, across))
            continue;
        *cell_at(s, axis, wall, across) |= open;
        const wb_cell door = {(uint32_t)(axis ? across : wall), (uint32_t)(axis ? wall : across)};
        g_array_append_val(s->doors, door);
    }
}

/* It runs through the wall at each end into the corridor beyond, but not through the hull. */
static void build_corridor(const station *s, area a, int axis, size_t start) {
    size_t first = MAX(a.start[!axis] - 1, 1);
    size_t end = MIN(a.start[!axis] + a.length[!axis] + 1, extent(s, !axis) - 1);
    a.start[axis] = start;
    a.length[axis] = CORRIDOR_WIDTH;
    a.start[!axis] = first;
    a.length[!axis] = end - first;
    carve(s, a);
}

static void divide(station *s, area a) {
    int axis = a.length[1] > a.length[0];
    size_t length = a.length[axis];
    if (length <= s->room) {
        build_room(s, a);
        return;
    }
    bool corridor = length > ROOMS_PER_BLOCK * s->room;
    size_t gap = corridor ? CORRIDOR_WIDTH + 2 : 1;
    size_t least = (length - gap) / 3;
    area before = a;
    area after = a;
    before.length[axis] = least + random_below(&s->stream, length - gap - 2 * least + 1);
    after.start[axis] += before.length[axis] + gap;
    after.length[axis] -= before.length[axis] + gap;
    if (corridor)
        build_corridor(s, a, axis, a.start[axis] + before.length[axis] + 1);
    divide(s, before);
    divide(s, after);
}

static bool generate(const json_t *params, bundle *world, GError **error) {
    g_autoptr(GArray) doors = g_array_new(FALSE, FALSE, sizeof(wb_cell));
    station s = {blocked_grid(params, world, error), (size_t)json_integer_at(params, "room"),
                 chance_from(params, "open_doors"), random_from(params), doors};
    if (s.cells && s.cells->columns > 2 && s.cells->rows > 2)
        divide(&s, (area){{1, 1}, {s.cells->columns - 2, s.cells->rows - 2}});
    return s.cells && bundle_add_copy(world, doors, error);
}

const world_source station_generator = {
    .name = "station",
    .summary = "rooms, corridors and doors inside a hull",
    .kind = &grid_kind,
    .params =
        (const param[]){
            GRID_PARAMS,
            {"room", WB_PARAM_INTEGER, "14", "longest side of a room", 3, .most = 1 << 20},
            {"open_doors", WB_PARAM_REAL, "0.25", "share of doors left open", .most = 1},
            {0}},
    .seed_matters = true,
    .generate = generate,
};
