/* Long corridors side by side, which run at 45 degrees to the axes. The box of each holds most of
 * the others, so an index of boxes or of upright cells does badly. */
#include "generators/generator.h"
#include "solids.h"

static const param params[] = {
    {"count", WB_PARAM_INTEGER, "1000", "corridors", .most = 1 << 20},
    {"length", WB_PARAM_REAL, "1000", "of the longest; each is 3 wide and high", 1, .most = 1e6},
    SEED_PARAM,
    {0},
};

constexpr double WIDTH = 3;
constexpr double PITCH = 4;
constexpr size_t PER_STOREY = 250;

static bool generate(const json_t *values, bundle *world, GError **error) {
    g_autoptr(GArray) planes = g_array_new(FALSE, FALSE, sizeof(wb_plane));
    g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    random_stream stream = random_from(values);
    for (size_t i = 0; i < (size_t)json_integer_at(values, "count"); i++) {
        const size_t storey = i / PER_STOREY;
        const double reach = json_number_at(values, "length") * (0.4 + random_even(&stream) / 5);
        const wb_point3 low = {-reach, PITCH * (double)(i % PER_STOREY), PITCH * (double)storey};
        solids_append_box(planes, ends, (wb_box){low, {reach, low.y + WIDTH, low.z + WIDTH}});
    }
    for (guint i = 0; i < planes->len; i++) {
        wb_point3 *n = &g_array_index(planes, wb_plane, i).normal;
        *n = (wb_point3){(n->x - n->y) / G_SQRT2, (n->x + n->y) / G_SQRT2, n->z};
    }
    return bundle_add_copy(world, planes, error) && bundle_add_copy(world, ends, error);
}

const world_source corridors_generator = {
    "corridors", "long diagonal corridors", &solids_kind, params, true, .generate = generate};
