/* The ids must be the oracle's, and the lists of `walk` and `bin` must hold all that it crosses. */
#include "specs/portals/portals.h"

bool portals_check_ids(wb_job *job) {
    const portals_arrays *a = job->arrays;
    return wb_expect_equal(job, &a->ids, &a->right_ids, a->ids.rows, "volume") ||
           wb_fail(job, "with the frames one below another, ");
}

static GHashTable *set_of(const uint32_t *numbers, size_t count) {
    GHashTable *set = g_hash_table_new(g_int_hash, g_int_equal);
    for (size_t i = 0; i < count; i++)
        g_hash_table_add(set, (void *)&numbers[i]);
    return set;
}

static bool check_frame(wb_job *job, const portals_frame *f, uint32_t own_volume,
                        const crossing *first, const crossing *end) {
    const wb_portal_buffers *b = &f->buffers;
    g_autoptr(GHashTable) portals = set_of(f->visible.portals, f->visible.portal_count);
    g_autoptr(GHashTable) volumes = set_of(f->visible.volumes, f->visible.volume_count);
    if (!g_hash_table_contains(volumes, &own_volume))
        return wb_fail(job, "the view's own volume, %u, is not visible", own_volume);
    for (uint32_t tile = 0; tile < b->tile_columns * b->tile_rows; tile++)
        for (uint32_t i = b->starts[tile]; i < b->starts[tile + 1]; i++)
            if (i >= b->item_count || b->items[i] >= f->visible.portal_count ||
                (i > b->starts[tile] && b->items[i] <= b->items[i - 1]))
                return wb_fail(job, "the list of tile %u is not in order", tile);
    for (const crossing *c = first; c < end; c++) {
        const uint32_t *visible = g_hash_table_lookup(portals, &c->portal);
        if (!visible || !g_hash_table_contains(volumes, &c->exit))
            return wb_fail(job,
                           "portal %u is crossed into volume %u, but they are not both visible",
                           c->portal, c->exit);
        const uint32_t *start =
            &b->starts[(c->y >> b->tile_shift) * b->tile_columns + (c->x >> b->tile_shift)];
        uint32_t i = start[0];
        while (i < start[1] && b->items[i] != visible - f->visible.portals)
            i++;
        if (i == start[1])
            return wb_fail(job,
                           "portal %u is crossed in the tile at (%u, %u), which does not list it",
                           c->portal, c->x, c->y);
    }
    return true;
}

bool portals_check_lists(wb_job *job) {
    const portals_arrays *a = job->arrays;
    const portals_state *s = job->state;
    const crossing *all = a->crossings.data;
    const uint32_t *ends = a->crossing_ends.data;
    for (size_t i = 0; i < s->frame_count; i++)
        if (!check_frame(job, &s->frames[i], shot_of(a, i)->view.volume, all + wb_start_of(ends, i),
                         all + ends[i]))
            return wb_fail(job, "in frame %zu, ", i + 1);
    return true;
}

static void report_excess(wb_job *job, size_t listed, size_t needed, const char *unit) {
    wb_report(job, "listed", (double)listed / (double)job->items, unit);
    wb_report(job, "excess", ((double)listed - (double)needed) / (double)job->items, unit);
}

void portals_measure_walk(wb_job *job) {
    const portals_arrays *a = job->arrays;
    const portals_state *s = job->state;
    const uint32_t *ends = a->crossing_ends.data;
    size_t listed = 0;
    size_t needed = 0;
    for (size_t i = 0; i < s->frame_count; i++) {
        g_autoptr(GHashTable) crossed = set_of(nullptr, 0);
        for (uint32_t k = wb_start_of(ends, i); k < ends[i]; k++)
            g_hash_table_add(crossed, &((crossing *)a->crossings.data)[k].portal);
        listed += s->frames[i].visible.portal_count;
        needed += g_hash_table_size(crossed);
    }
    report_excess(job, listed, needed, "portals");
}

void portals_measure_bin(wb_job *job) {
    const portals_state *s = job->state;
    size_t listed = 0;
    for (size_t i = 0; i < s->frame_count; i++)
        listed += s->frames[i].buffers.item_count;
    report_excess(job, listed, ((const portals_arrays *)job->arrays)->crossings.rows, "items");
}
