/* A straight hallway in equal slices, with a portal from each into the next. */
#include "generators/generator.h"
#include "tours/tour.h"

static const param params[] = {
    {"portals", WB_PARAM_INTEGER, "100", "that slice it", .most = 100000},
    {0},
};

constexpr float LENGTH = 40;
constexpr float HALF_WIDTH = 2;
constexpr float HEIGHT = 3;

static bool generate(const json_t *values, bundle *world, GError **error) {
    const uint32_t cuts = (uint32_t)json_integer_at(values, "portals");
    g_autoptr(GArray) planes = g_array_new(FALSE, FALSE, sizeof(wb_plane));
    g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GArray) portals = g_array_new(FALSE, TRUE, sizeof(wb_portal));
    float from = 0;
    for (uint32_t id = 1; id <= cuts + 1; id++) {
        const float to = LENGTH * (float)id / (float)(cuts + 1);
        const wb_plane sides[] = {{{-1, 0, 0}, -from},      {{1, 0, 0}, to},
                                  {{0, -1, 0}, HALF_WIDTH}, {{0, 1, 0}, HALF_WIDTH},
                                  {{0, 0, -1}, 0},          {{0, 0, 1}, HEIGHT}};
        g_array_append_vals(planes, sides, G_N_ELEMENTS(sides));
        g_array_append_val(ends, planes->len);
        if (id <= cuts)
            portal_append(portals, &(wb_portal){{{to, HALF_WIDTH, 0},
                                                 {to, -HALF_WIDTH, 0},
                                                 {to, -HALF_WIDTH, HEIGHT},
                                                 {to, HALF_WIDTH, HEIGHT}},
                                                id,
                                                id + 1,
                                                0,
                                                true});
        from = to;
    }
    return bundle_add_copy(world, planes, error) && bundle_add_copy(world, ends, error) &&
           solids_add_portals(world, portals, error);
}

const world_source hallway_generator = {"hallway", "a straight hallway, sliced by portals",
                                        &solids_kind, params, .generate = generate};
