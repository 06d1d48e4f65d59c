#include "specs/compartments/compartments.h"
#include "specs/label/label.h"

#include <inttypes.h>
#include <string.h>

static char *describe_event(const wb_compartment_event *e) {
    static const char *const kinds[] = {"created", "merged", "split", "destroyed"};
    GString *text = g_string_new(nullptr);
    g_string_printf(text, "%s (id %" PRIu64 ", other %" PRIu64 ", area %u, gas",
                    kinds[e->kind % G_N_ELEMENTS(kinds)], e->id, e->other, e->area);
    for (size_t gas = 0; gas < wb_compartments_default_options().gases; gas++)
        g_string_append_printf(text, " %" PRIu64, e->gas[gas]);
    return g_string_free(g_string_append_c(text, ')'), FALSE);
}

bool check_events(const wb_compartment_event *right, size_t count, wb_compartment_events found,
                  GError **error) {
    for (size_t i = 0; i < MAX(count, found.count); i++) {
        if (i < count && i < found.count && memcmp(&right[i], &found.events[i], sizeof *right) == 0)
            continue;
        g_autofree char *given = i < found.count ? describe_event(&found.events[i]) : nullptr;
        g_autofree char *wanted = i < count ? describe_event(&right[i]) : nullptr;
        return fail(error, "event %zu is %s, not %s", i + 1, given ? given : "missing",
                    wanted ? wanted : "absent");
    }
    return true;
}

/* Labels and ids must pair off one to one. */
static bool check_ids(const scenario *s, const uint32_t *labels, const wb_compartment_id *ids,
                      wb_compartment_id *id_of_label, GError **error) {
    g_autoptr(GHashTable) taken = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_hash_table_add(taken, id_of_label);
    for (size_t i = 0; i < (size_t)s->grid.width * s->grid.height; i++) {
        wb_compartment_id *id = &id_of_label[labels[i]];
        const bool is_first = labels[i] && !*id;
        if (is_first)
            *id = ids[i];
        if (is_first ? !g_hash_table_add(taken, id) : *id != ids[i])
            return fail(error, "tile (%zu, %zu) has id %" PRIu64 ", but %s", i % s->grid.width,
                        i / s->grid.width, ids[i],
                        !labels[i] ? "it is blocked"
                        : !ids[i]  ? "it is open"
                        : is_first ? "it does not connect to the earlier tiles with that id"
                                   : "it connects to earlier tiles with another id");
    }
    return true;
}

static bool check_areas(const wb_compartments *map, wb_label_result right,
                        const wb_compartment_id *id_of_label, bool numbered, GError **error) {
    if (wb_compartments_count(map) != right.count)
        return fail(error, "it counts %u compartments, not %u", wb_compartments_count(map),
                    right.count);
    for (uint32_t label = 1; label <= right.count; label++) {
        const wb_compartment_id id = id_of_label[label];
        if (numbered && id != label)
            return fail(error, "compartment %u in raster order has id %" PRIu64, label, id);
        if (wb_compartments_area(map, id) != right.regions[label - 1].area)
            return fail(error, "compartment %" PRIu64 " has area %u, not %" PRIu64, id,
                        wb_compartments_area(map, id), right.regions[label - 1].area);
    }
    return true;
}

bool check_partition(const scenario *s, const wb_compartments *map, size_t steps, bool numbered,
                     GError **error) {
    g_auto(bundle) now = {};
    const array *cells = grid_add(&now, s->grid.width, s->grid.height, error);
    const array *labels =
        cells ? bundle_add(&now, cells->rows, cells->columns, sizeof(uint32_t), error) : nullptr;
    const array *ids =
        labels ? bundle_add(&now, cells->rows, cells->columns, sizeof(wb_compartment_id), error)
               : nullptr;
    if (!ids)
        return false;
    memcpy(cells->data, s->grid.cells, array_bytes(cells));
    for (const wb_blocker_change *c = s->changes; c < s->changes + changes_before(s, steps); c++)
        if (c->blockers)
            grid_row(cells, c->tile.y)[c->tile.x] = c->blockers < 0;

    /* No kernel of this spec builds on that one. */
    wb_label_options options = {wb_default_options(), s->options.adjacency, true};
    options.common.kernel = "scanline";
    g_autoptr(wb_labeler) labeler = nullptr;
    wb_label_result right;
    if (!label_once(&options, &now, labels->data, &labeler, &right, error))
        return false;
    memset(ids->data, 0xDB, array_bytes(ids));
    g_autofree wb_compartment_id *id_of_label = g_new0(wb_compartment_id, right.count + 1);
    return succeeded(wb_compartments_export(map, ids->data, 0), error) &&
           check_ids(s, labels->data, ids->data, id_of_label, error) &&
           (!keeps_ledger(s) || check_areas(map, right, id_of_label, numbered, error));
}

static bool check_step(const scenario *s, wb_compartments *map, size_t step, const bundle *answer,
                       GError **error) {
    const step_answer *right = (const step_answer *)answer->arrays[ANSWER_STEPS].data + step;
    wb_compartment_events events;
    if (!succeeded(scenario_edit(s, map, step, &events), error))
        return false;
    const step_answer found = observe_step(s, map, step);
    if (found.connected != right->connected)
        return fail(error, "pair %zu is said %s connect", step % PROBED_PAIRS + 1,
                    found.connected ? "to" : "not to");
    if (!keeps_ledger(s))
        return true;
    const size_t first = step ? right[-1].events_end : 0;
    if (!check_events((const wb_compartment_event *)answer->arrays[ANSWER_EVENTS].data + first,
                      right->events_end - first, events, error))
        return false;
    if (found.count != right->count)
        return fail(error, "it counts %u compartments, not %u", found.count, right->count);
    return (found.id == right->id && found.area == right->area) ||
           fail(error, "a tile has id %" PRIu64 " and area %u, not %" PRIu64 " and %u", found.id,
                found.area, right->id, right->area);
}

bool check_replay(const scenario *s, size_t steps, const bundle *answer, GError **error) {
    g_autoptr(wb_compartments) map = nullptr;
    if (!succeeded(scenario_build(s, &map), error))
        return false;
    for (size_t step = 0; step < steps; step++) {
        if (check_step(s, map, step, answer, error))
            continue;
        const wb_cell tile = s->changes[MAX(s->step_ends[step], 1) - 1].tile;
        g_prefix_error(error, "after edit %zu, at (%u, %u), ", step + 1, tile.x, tile.y);
        return false;
    }
    if (steps < s->steps || !keeps_ledger(s))
        return true;
    const array *right = &answer->arrays[ANSWER_SAVED];
    g_autoptr(GBytes) expected = g_bytes_new_static(right->data, array_bytes(right));
    g_autoptr(GBytes) found = saved_map(map);
    return g_bytes_equal(found, expected) ||
           fail(error, "after the last edit, a compartment has the wrong id, area or gas");
}
