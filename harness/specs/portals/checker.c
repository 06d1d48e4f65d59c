/* What the reference crosses, and whether a kernel's sets, lists and ids agree. */
#include "specs/portals/portals.h"

constexpr int TILE = 1 << WB_LEAST_TILE_SHIFT;

wb_status portals_open(const wb_options *options, const array *tour, wb_portal_finder **finder) {
    const wb_status status = wb_portals_create(options, finder);
    return status == WB_OK
               ? wb_portals_build(*finder, tour[TOUR_PORTALS].data, tour[TOUR_PORTALS].rows)
               : status;
}

static void trace_frame(const wb_portal_buffers *b, const wb_visible *all, const float *depths,
                        uint32_t *ids, GArray *crossed) {
    g_autofree uint32_t *last_tile = g_new0(uint32_t, b->outline_count + 1);
    uint32_t tile = 1;
    for (uint32_t top = 0; top < b->height; top += TILE) {
        for (uint32_t left = 0; left < b->width; left += TILE, tile++) {
            const uint32_t width = MIN(TILE, b->width - left);
            for (uint32_t i = 0; i < width * MIN(TILE, b->height - top); i++) {
                const size_t at = (size_t)(top + i / width) * b->width + left + i % width;
                wb_passage p = wb_passage_at(b, left + i % width, top + i / width, depths[at]);
                for (uint32_t o; (o = wb_passage_step(&p, b->outlines)) != WB_NO_OUTLINE;
                     last_tile[o] = tile)
                    if (last_tile[o] != tile)
                        g_array_append_vals(crossed,
                                            &(crossing){left, top, all->portals[o], p.volume}, 1);
                ids[at] = p.volume;
            }
        }
    }
}

bool portals_make_answer(const json_t *, const bundle *world, bundle *answer, GError **error) {
    const array *tour = tour_of(world);
    const array *ids = bundle_add(answer, tour[TOUR_DEPTHS].rows, tour[TOUR_DEPTHS].columns,
                                  sizeof(uint32_t), error);
    g_autoptr(GArray) crossed = g_array_new(FALSE, FALSE, sizeof(crossing));
    g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(wb_portal_finder) finder = nullptr;
    wb_options options = wb_default_options();
    options.kernel = "reference";
    if (!ids || !succeeded(portals_open(&options, tour, &finder), error))
        return false;
    for (size_t frame = 0; frame < ids->rows; frame++) {
        wb_visible all;
        wb_portal_buffers buffers;
        if (!succeeded(wb_portals_walk(finder, view_of(tour, frame), &all), error) ||
            !succeeded(wb_portals_bin(finder, &buffers), error))
            return false;
        trace_frame(&buffers, &all, depths_of(tour, frame),
                    (uint32_t *)ids->data + frame * ids->columns, crossed);
        g_array_append_val(ends, crossed->len);
    }
    return bundle_add_copy(answer, crossed, error) && bundle_add_copy(answer, ends, error);
}

crossings crossings_of(const bundle *answer, size_t frame) {
    const crossing *all = answer->arrays[PORTAL_CROSSINGS].data;
    const uint32_t *ends = answer->arrays[PORTAL_CROSSING_ENDS].data;
    return (crossings){all + wb_start_of(ends, frame), all + ends[frame]};
}

static GHashTable *set_of(const uint32_t *numbers, size_t count) {
    GHashTable *set = g_hash_table_new(g_int_hash, g_int_equal);
    for (size_t i = 0; i < count; i++)
        g_hash_table_add(set, (void *)&numbers[i]);
    return set;
}

size_t count_crossed_portals(crossings crossed) {
    g_autoptr(GHashTable) portals = set_of(nullptr, 0);
    for (const crossing *c = crossed.first; c < crossed.end; c++)
        g_hash_table_add(portals, (void *)&c->portal);
    return g_hash_table_size(portals);
}

bool portals_check_visible(crossings crossed, const wb_view *view, const wb_visible *visible,
                           GError **error) {
    g_autoptr(GHashTable) portals = set_of(visible->portals, visible->portal_count);
    g_autoptr(GHashTable) volumes = set_of(visible->volumes, visible->volume_count);
    if (!g_hash_table_contains(volumes, &view->volume))
        return fail(error, "the view's own volume, %u, is not visible", view->volume);
    for (const crossing *c = crossed.first; c < crossed.end; c++)
        if (!g_hash_table_contains(portals, &c->portal) ||
            !g_hash_table_contains(volumes, &c->exit))
            return fail(error, "portal %u is crossed into volume %u, but they are not both visible",
                        c->portal, c->exit);
    return true;
}

/* A tile's crossings come together, so it marks its portals once for them all. */
bool portals_check_lists(crossings crossed, const wb_visible *visible, const wb_portal_buffers *b,
                         GError **error) {
    g_autoptr(GHashTable) listed = set_of(nullptr, 0);
    uint32_t marked = UINT32_MAX;
    for (const crossing *c = crossed.first; c < crossed.end; c++) {
        const uint32_t tile = (c->y >> b->tile_shift) * b->tile_columns + (c->x >> b->tile_shift);
        if (tile != marked)
            g_hash_table_remove_all(listed);
        for (uint32_t i = b->starts[tile]; tile != marked && i < b->starts[tile + 1]; i++) {
            if (b->items[i] >= visible->portal_count ||
                (i > b->starts[tile] && b->items[i] <= b->items[i - 1]))
                return fail(error, "the list of tile %u is not in order", tile);
            g_hash_table_add(listed, (void *)&visible->portals[b->items[i]]);
        }
        marked = tile;
        if (!g_hash_table_contains(listed, &c->portal))
            return fail(error,
                        "portal %u is crossed in the tile at (%u, %u), which does not list it",
                        c->portal, c->x, c->y);
    }
    return true;
}

bool portals_check_ids(const array *right, const uint32_t *ids, size_t width, GError **error) {
    const size_t i = array_difference(right, ids);
    return i == SIZE_MAX || fail(error, "pixel (%zu, %zu) of frame %zu is in volume %u, not %u",
                                 i % width, i % right->columns / width, i / right->columns + 1,
                                 ((const uint32_t *)right->data)[i], ids[i]);
}
