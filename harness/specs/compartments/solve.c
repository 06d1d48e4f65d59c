/* `solve compartments`: replays the trace, and saves the end state as an array or a picture. */
#include "specs/compartments/compartments.h"
#include "staggered.h"
#include "writers/writers.h"

/* For a kernel that does not count. */
static uint32_t count_distinct(const wb_compartments *map, const array *ids) {
    assert_ok(wb_compartments_export(map, ids->data, 0));
    g_autoptr(GHashTable) seen = g_hash_table_new(g_int64_hash, g_int64_equal);
    wb_compartment_id *id = ids->data;
    for (size_t i = 0; i < ids->rows * ids->columns; i++)
        if (id[i] && (i == 0 || id[i] != id[i - 1]))
            g_hash_table_add(seen, id + i);
    return g_hash_table_size(seen);
}

static uint32_t count_of(const scenario *s, const wb_compartments *map, const array *ids) {
    return keeps_ledger(s) ? wb_compartments_count(map) : count_distinct(map, ids);
}

json_t *compartments_solve(const spec_setup *setup, const char *path, GError **error) {
    static const file_format formats[] = {{".npy", write_npy}, {".png", write_labels_png}, {0}};
    file_writer *writer = path ? file_writer_for(path, formats, "ids are", error) : nullptr;
    const scenario s = scenario_of(setup->params, setup->worlds, setup->options);
    g_autoptr(wb_compartments) map = nullptr;
    g_auto(bundle) output = {};
    const array *ids = output.arrays;
    if ((path && !writer) || !succeeded(wb_compartments_build(&s.options, &s.grid, &map), error) ||
        ((path || !keeps_ledger(&s)) &&
         !bundle_add(&output, s.grid.height, s.grid.width, sizeof(wb_compartment_id), error)))
        return nullptr;

    const json_int_t at_first = count_of(&s, map, ids);
    g_autoptr(json_t) counts = json_array();
    json_int_t tally[WB_COMPARTMENT_DESTROYED + 1] = {};
    for (size_t step = 0; step < s.steps; step++) {
        wb_compartment_events events;
        if (!succeeded(scenario_edit(&s, map, step, &events), error))
            return nullptr;
        for (size_t i = 0; i < events.count; i++)
            tally[events.events[i].kind]++;
        json_array_append_new(counts, json_integer(count_of(&s, map, ids)));
    }
    const json_int_t at_last = count_of(&s, map, ids);
    if (writer && (!succeeded(wb_compartments_export(map, ids->data, 0), error) ||
                   !staggered_turn_back(setup->params, output.arrays, error) ||
                   !file_write(path, writer, ids, error)))
        return nullptr;
    json_t *events =
        keeps_ledger(&s)
            ? json_pack("{sI sI sI sI}", "created", tally[WB_COMPARTMENT_CREATED], "merged",
                        tally[WB_COMPARTMENT_MERGED], "split", tally[WB_COMPARTMENT_SPLIT],
                        "destroyed", tally[WB_COMPARTMENT_DESTROYED])
            : nullptr;
    return with_map_size(setup->params, setup->worlds,
                         json_pack("{sI sI sI so* sO}", "edits", (json_int_t)s.steps, "at_first",
                                   at_first, "at_last", at_last, "events", events, "counts",
                                   counts));
}
