/* One storey of square rooms in which every inner wall is a portal, so that portals meet at every
 * corner. */
#include "generators/generator.h"
#include "tours/tour.h"

static const param params[] = {
    {"across", WB_PARAM_INTEGER, "16", "rooms a side", 1, .most = 1000},
    {0},
};

constexpr float SIDE = 4;
constexpr float HEIGHT = 3;

/* The wall from one point to another, which has `entry` on its right. */
static void add_wall(GArray *portals, wb_vec3 from, wb_vec3 to, uint32_t entry, uint32_t exit) {
    const wb_portal way = {
        {from, to, {to.x, to.y, HEIGHT}, {from.x, from.y, HEIGHT}}, entry, exit, 0, true};
    portal_append_both_ways(portals, &way);
}

static bool generate(const json_t *values, bundle *world, GError **error) {
    const uint32_t across = (uint32_t)json_integer_at(values, "across");
    g_autoptr(GArray) planes = g_array_new(FALSE, FALSE, sizeof(wb_plane));
    g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GArray) portals = g_array_new(FALSE, TRUE, sizeof(wb_portal));
    for (uint32_t row = 0, id = 1; row < across; row++) {
        for (uint32_t column = 0; column < across; column++, id++) {
            const wb_vec3 low = {SIDE * (float)column, SIDE * (float)row, 0};
            solids_append_box(planes, ends,
                              (wb_box){wb_widen(low), {low.x + SIDE, low.y + SIDE, HEIGHT}});
            if (column > 0)
                add_wall(portals, low, (wb_vec3){low.x, low.y + SIDE, 0}, id, id - 1);
            if (row > 0)
                add_wall(portals, (wb_vec3){low.x + SIDE, low.y, 0}, low, id, id - across);
        }
    }
    return bundle_add_copy(world, planes, error) && bundle_add_copy(world, ends, error) &&
           solids_add_portals(world, portals, error);
}

const world_source halls_generator = {"halls",
                                      "a lattice of rooms whose inner walls are all portals",
                                      &solids_kind, params, .generate = generate};
