/* Units in the plane, scaled so that each has about `neighbours` others within a radius of 1.  */
#include "generators/generator.h"
#include "units.h"

#include <math.h>

constexpr int CLUSTER_UNITS = 500;
constexpr int ISLAND_UNITS = 1000;
constexpr int LARGEST_PILE = 5000;
constexpr double SEA_WIDTH = 1e6;

typedef struct crowd {
    size_t count, teams;
    double neighbours;
    random_stream stream;
    uint64_t seed;
} crowd;

typedef struct placement {
    double x, y;
    size_t team;
} placement;

/* Nearly normal, with a deviation of 1. */
static double nearly_normal(random_stream *stream) {
    double sum = 0;
    for (int i = 0; i < 12; i++)
        sum += random_even(stream);
    return sum;
}

/* The side of a square in which so many units have their neighbours. */
static double side_for(const crowd *c, size_t units) {
    return sqrt((double)units * M_PI / c->neighbours);
}

static placement in_square(random_stream *stream, double side) {
    const double x = random_even(stream) * side;
    return (placement){x, random_even(stream) * side, 0};
}

/* The centre of a random group. Units of one group are not together in the list, as in a game they
 * would not be. */
static placement centre_of_group(crowd *c, size_t group_units, double side, size_t *members) {
    const size_t groups = MAX(4, c->count / group_units);
    random_stream own = {c->seed + random_below(&c->stream, groups)};
    own.state = random_next(&own);
    *members = c->count / groups + 1;
    return in_square(&own, side);
}

static placement uniform(crowd *c, size_t) {
    return in_square(&c->stream, side_for(c, c->count));
}

/* A tenth of a unit's neighbours are from other clusters that overlap its own. */
static placement clusters(crowd *c, size_t) {
    size_t members;
    placement p = centre_of_group(c, CLUSTER_UNITS, side_for(c, 10 * c->count), &members);
    const double deviation = sqrt((double)members / (4 * 0.9 * c->neighbours));
    p.x += deviation * nearly_normal(&c->stream);
    p.y += deviation * nearly_normal(&c->stream);
    return p;
}

/* Two blocks of ranks, twice as wide as deep, whose fronts are about to meet at an angle. */
static placement armies(crowd *c, size_t unit) {
    const size_t files = (size_t)sqrt((double)c->count) + 1;
    const size_t rank = unit / 2 / files;
    const double spacing = side_for(c, 1) * sqrt(c->neighbours / (c->neighbours + 1));
    const double along =
        ((double)(unit / 2 % files) - (double)files / 2 + 0.6 * random_even(&c->stream)) * spacing;
    const double back =
        (((double)rank + 0.6 * random_even(&c->stream)) * spacing + 1) * (unit % 2 ? 1 : -1);
    return (placement){0.8 * along - 0.6 * back, 0.6 * along + 0.8 * back, 1 + unit % 2};
}

static placement pile(crowd *c, size_t unit) {
    return in_square(&c->stream, unit < LARGEST_PILE ? 0.5 : side_for(c, c->count - LARGEST_PILE));
}

static placement islands(crowd *c, size_t) {
    size_t members;
    const placement centre = centre_of_group(c, ISLAND_UNITS, SEA_WIDTH, &members);
    const placement offset = in_square(&c->stream, side_for(c, members));
    return (placement){centre.x + offset.x, centre.y + offset.y, 0};
}

/* A placement with team 0 gets a random one. */
static bool fill(const json_t *params, placement (*place)(crowd *, size_t), bundle *world,
                 GError **error) {
    crowd c = {(size_t)json_integer_at(params, "units"), (size_t)json_integer_at(params, "teams"),
               json_number_at(params, "neighbours"), random_from(params), 0};
    c.seed = random_next(&c.stream);
    if (!units_add(world, c.count, error))
        return false;
    wb_vec2 *positions = world->arrays[UNITS_POSITIONS].data;
    uint8_t *teams = world->arrays[UNITS_TEAMS].data;
    for (size_t unit = 0; unit < c.count; unit++) {
        const placement p = place(&c, unit);
        positions[unit] = (wb_vec2){(float)p.x, (float)p.y};
        teams[unit] = (uint8_t)(p.team ? p.team - 1 : random_below(&c.stream, c.teams));
    }
    return true;
}

/* clang-format off */
#define CROWD_PARAMS(usual_units)                                                                  \
    {"units", WB_PARAM_INTEGER, usual_units, "how many", .most = WB_MAX_UNITS},                       \
    {"neighbours", WB_PARAM_REAL, "10", "of a unit within a radius of 1", 0.001, .most = 1e6},        \
    SEED_PARAM
#define TEAMS_PARAM {"teams", WB_PARAM_INTEGER, "2", "teams, mixed at random", 1, .most = 256}
#define CROWD(name, summary, ...)                                                                  \
    static bool generate_##name(const json_t *params, bundle *world, GError **error) {             \
        return fill(params, name, world, error);                                                   \
    }                                                                                              \
    const world_source name##_generator = {#name, summary, &units_kind,                            \
        (const param[]){__VA_ARGS__, {0}}, true, .generate = generate_##name}
/* clang-format on */

CROWD(uniform, "units spread evenly over a square", CROWD_PARAMS("10000"), TEAMS_PARAM);
CROWD(clusters, "units in nearly_normal-shaped clusters of 500", CROWD_PARAMS("10000"),
      TEAMS_PARAM);
CROWD(armies, "two marching formations, a team each", CROWD_PARAMS("10000"));
CROWD(pile, "up to 5,000 units in one spot, and any others spread evenly", CROWD_PARAMS("2000"),
      TEAMS_PARAM);
CROWD(islands, "tight groups of 1,000 units, very far apart", CROWD_PARAMS("10000"), TEAMS_PARAM);
