/* The edge cases, and the comparison of a kernel's maps with the oracle's answers. */
#include "specs/compartments/compartments.h"

#include <inttypes.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(wb_compartments, wb_compartments_destroy)

/* Open cells get any value. A ragged count of pairs is asked about, some blocked or outside. */
static bool roughen(wb_job *job) {
    compartments_arrays *a = job->arrays;
    if (!wb_make(job, &a->pairs, 203, 2))
        return false;
    for (wb_cell *tile = a->pairs.data; tile < (wb_cell *)wb_row(&a->pairs, a->pairs.rows);
         tile++) {
        tile->x = (uint32_t)(wb_random(job) % (a->cells.columns + 2)) - 1;
        tile->y = (uint32_t)(wb_random(job) % (a->cells.rows + 2)) - 1;
    }
    return vary_open_cells(job, &a->cells);
}

/* The trace becomes one edit, which names every tile and flips about half of them. */
static bool flip_half(wb_job *job) {
    compartments_arrays *a = job->arrays;
    const uint32_t width = (uint32_t)a->cells.columns;
    if (!wb_make(job, &a->changes, a->cells.rows * width, 1) || !wb_make(job, &a->step_ends, 1, 1))
        return false;
    *(uint32_t *)a->step_ends.data = (uint32_t)a->changes.rows;
    for (uint32_t i = 0; i < a->changes.rows; i++) {
        const int flip = ((const uint8_t *)a->cells.data)[i] ? 1 : -1;
        ((wb_blocker_change *)a->changes.data)[i] =
            (wb_blocker_change){{i % width, i / width}, wb_random(job) % 2 ? flip : 0};
    }
    return roughen(job);
}

#define EDGE_CASE(name, generator, settings) {name, generator, settings, .alter_inputs = roughen}

const wb_edge_case compartments_edge_cases[] = {
    EDGE_CASE("no tiles, or one", "full", "width=0,1 height=0,1 edits=5 queries=batch,single"),
    EDGE_CASE("ties", "noise", "width=3,7 height=2,5 edits=99 connectivity=4,8 queries=single"),
    EDGE_CASE("corners", "checker", "size=6 edits=99 connectivity=4,8"),
    EDGE_CASE("hexes", "noise",
              "width=67 height=5 trace=explosions edits=21 connectivity=6 "
              "stagger=odd-rows,even-rows,odd-columns,even-columns"),
    EDGE_CASE("ragged chunks", "noise", "size=67 trace=explosions edits=7 connectivity=4,8"),
    EDGE_CASE("one column", "full", "width=1 height=130 edits=21"),
    EDGE_CASE("a long map", "full", "width=1100 height=2 trace=explosions edits=5"),
    EDGE_CASE("a long way round", "full",
              "width=131 height=20 trace=bridge,ring,serpentine edits=4"),
    {"a large edit", "noise", "width=131 height=67 edits=1 connectivity=4,8,6",
     .alter_inputs = flip_half},
    {0},
};

nearby_hashes compartments_hash_nearby(const compartments_arrays *a, size_t step, const void *map,
                                       compartment (*at)(const void *map, wb_cell tile)) {
    nearby_hashes h = {1, 1};
    for (auto c = first_change(a, step); c < first_change(a, step + 1); c++) {
        compartment near[9];
        for (uint32_t k = 0; k < 9; k++) {
            near[k] = at(map, (wb_cell){c->tile.x + k % 3 - 1, c->tile.y + k / 3 - 1});
            uint32_t first_alike = 0;
            while (near[first_alike].id != near[k].id)
                first_alike++;
            h.connections = mix_word(h.connections, near[k].id ? first_alike + 1 : 0);
            h.contents = mix_word(mix_word(h.contents, near[k].id), near[k].area);
            for (int gas = 0; gas < GASES; gas++)
                h.contents = mix_word(h.contents, near[k].gas[gas]);
        }
    }
    return h;
}

static compartment at(const void *map, wb_cell tile) {
    compartment c = {.id = wb_compartments_at(map, tile)};
    c.area = wb_compartments_area(map, c.id);
    for (uint32_t gas = 0; gas < GASES; gas++)
        if (wb_compartments_gas(map, c.id, gas, &c.gas[gas]) != WB_OK)
            break;
    return c;
}

static bool keeps_ledger(const wb_job *job) {
    return job->options.descriptor->features & WB_COMPARTMENTS_LEDGER;
}

static bool expect(wb_job *job, const char *what, uint64_t found, uint64_t right) {
    return found == right || wb_fail(job, "%s is %" PRIu64 ", not %" PRIu64, what, found, right);
}

/* The map's ids must pair off with the regions that a flood fill finds after so many steps. With
 * `is_new`, a ledger's ids must be the regions' own numbers. */
static bool check_regions(wb_job *job, const wb_compartments *map, size_t steps, bool is_new) {
    const compartments_arrays *a = job->arrays;
    const size_t width = a->cells.columns;
    const size_t tiles = a->cells.rows * width;
    g_autofree uint8_t *open = g_malloc(tiles + 1);
    for (size_t y = 0; y < a->cells.rows; y++)
        memcpy(open + y * width, wb_row(&a->cells, y), width);
    for (auto c = first_change(a, 0); c < first_change(a, steps); c++)
        if (c->blockers)
            open[c->tile.y * width + c->tile.x] = c->blockers < 0;
    g_autofree uint32_t *labels = g_new0(uint32_t, tiles);
    const uint32_t count = oracle_label(&(wb_array){open, a->cells.rows, width, 1, .stride = width},
                                        adjacency_of(job), labels);
    g_autofree wb_compartment_id *ids = g_new0(wb_compartment_id, tiles);
    g_autofree compartment *regions = g_new0(compartment, (size_t)count + 1);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_int64_hash, g_int64_equal);
    assert_ok(wb_compartments_export(map, ids, 0));
    for (size_t i = 0; i < tiles; i++) {
        compartment *region = &regions[labels[i]];
        if (labels[i] && region->area++ == 0) {
            region->id = is_new && keeps_ledger(job) ? labels[i] : ids[i];
            if (!region->id || !g_hash_table_add(taken, &region->id))
                return wb_fail(job, "tile (%zu, %zu) has no id of its own", i % width, i / width);
        }
        if (!expect(job, "the id", ids[i], region->id))
            return wb_fail(job, "at tile (%zu, %zu), ", i % width, i / width);
    }
    for (const compartment *c = regions + 1; keeps_ledger(job) && c <= regions + count; c++)
        if (!expect(job, "the area", wb_compartments_area(map, c->id), c->area))
            return wb_fail(job, "in compartment %" PRIu64 ", ", c->id);
    return !keeps_ledger(job) || expect(job, "the count", wb_compartments_count(map), count);
}

bool compartments_check_build(wb_job *job) {
    return check_regions(job, ((compartments_state *)job->state)->map, 0, true);
}

static bool check_event(wb_job *job, const wb_compartment_event *e,
                        const wb_compartment_event *right) {
    return expect(job, "the kind", e->kind, right->kind) &&
           expect(job, "the id", e->id, right->id) &&
           expect(job, "the other id", e->other, right->other) &&
           expect(job, "the area", e->area, right->area) &&
           (memcmp(e->gas, right->gas, sizeof e->gas) == 0 || wb_fail(job, "the gas is wrong"));
}

static bool check_step(wb_job *job, wb_compartments *map, size_t step) {
    const compartments_arrays *a = job->arrays;
    const step_answer *right = wb_row(&a->right_steps, step);
    const nearby_hashes *right_nearby = wb_row(&a->right_nearby, step);
    wb_compartment_events events;
    if (!wb_succeeded(job, apply_step(a, map, step, &events)) ||
        !expect(job, "the timed query's answer", ((uint8_t *)a->probed.data)[step], right->probed))
        return false;
    const nearby_hashes nearby = compartments_hash_nearby(a, step, map, at);
    if (nearby.connections != right_nearby->connections)
        return wb_fail(job, "the tiles round it connect wrongly");
    if (!keeps_ledger(job))
        return true;
    const size_t first = step ? right[-1].events_end : 0;
    for (size_t i = 0; i < MIN(events.count, right->events_end - first); i++)
        if (!check_event(job, &events.events[i], wb_row(&a->right_events, first + i)))
            return wb_fail(job, "in event %zu ", i + 1);
    const compartment far = at(map, ((const wb_cell *)a->pairs.data)[step % (2 * a->pairs.rows)]);
    return expect(job, "the number of events", events.count, right->events_end - first) &&
           expect(job, "the count", wb_compartments_count(map), right->count) &&
           expect(job, "a far tile's id", far.id, right->id) &&
           expect(job, "a far tile's area", far.area, right->area) &&
           (nearby.contents == right_nearby->contents ||
            wb_fail(job, "a compartment beside it has the wrong id, area or gas"));
}

/* The timed map has been through earlier replays, so its ids are its own. A new one shows those. */
bool compartments_check_edits(wb_job *job) {
    const compartments_arrays *a = job->arrays;
    g_autoptr(wb_compartments) map = nullptr;
    if (!wb_succeeded(job, compartments_build_with_gas(job, &map)))
        return false;
    for (size_t step = 0; step < job->count; step++) {
        if (check_step(job, map, step))
            continue;
        const wb_blocker_change *c = first_change(a, step);
        if (c < first_change(a, step + 1))
            wb_fail(job, "at (%u, %u), ", c->tile.x, c->tile.y);
        return wb_fail(job, "after edit %zu, ", step + 1);
    }
    if (!check_regions(job, ((compartments_state *)job->state)->map, job->count, false))
        return wb_fail(job, "after the last edit, ");
    if (job->count < job->items || !keeps_ledger(job))
        return true;
    g_autofree uint8_t *saved = g_malloc0(a->right_saved.columns);
    return (wb_compartments_save(map, saved, a->right_saved.columns) == WB_OK &&
            memcmp(saved, a->right_saved.data, a->right_saved.columns) == 0) ||
           wb_fail(job, "after the last edit, a compartment has the wrong id, area or gas");
}

bool compartments_check_queries(wb_job *job) {
    const compartments_arrays *a = job->arrays;
    const bool *right = a->right_connected.data;
    for (size_t i = 0; i < a->pairs.rows; i++) {
        const wb_cell *pair = wb_row(&a->pairs, i);
        if (((const uint8_t *)a->connected.data)[i] != right[i])
            return wb_fail(job, "(%u, %u) and (%u, %u) %s, but it does not say so", pair[0].x,
                           pair[0].y, pair[1].x, pair[1].y,
                           right[i] ? "connect" : "do not connect");
    }
    return true;
}
