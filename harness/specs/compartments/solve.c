/* `solve compartments`: replays the trace, and saves the end state as an array or a picture. */
#include "module/job.h"
#include "specs/compartments/compartments.h"
#include "staggered.h"
#include "writers/writers.h"

/* A kernel without a ledger keeps no count, so its distinct ids are counted in `ids`. */
static json_int_t count_of(const wb_compartments *map, bool keeps_ledger, const array *ids) {
    if (keeps_ledger)
        return wb_compartments_count(map);
    assert_ok(wb_compartments_export(map, ids->data, 0));
    g_autoptr(GHashTable) seen = g_hash_table_new(g_int64_hash, g_int64_equal);
    wb_compartment_id *id = ids->data;
    for (size_t i = 0; i < ids->rows * ids->columns; i++)
        if (id[i] && (i == 0 || id[i] != id[i - 1]))
            g_hash_table_add(seen, id + i);
    return g_hash_table_size(seen);
}

bool compartments_solve(wb_job *job, const char *path) {
    static const file_format formats[] = {{".npy", write_npy}, {".png", write_labels_png}, {0}};
    const compartments_arrays *a = job->arrays;
    compartments_state *s = job->state;
    GError **error = job_error(job);
    file_writer *writer = path ? file_writer_for(path, formats, "ids are", error) : nullptr;
    const bool keeps_ledger = job->options.descriptor->features & WB_COMPARTMENTS_LEDGER;
    g_auto(bundle) output = {};
    array *ids = output.arrays;
    if ((path && !writer) || !wb_succeeded(job, compartments_build_with_gas(job, &s->map)) ||
        ((path || !keeps_ledger) &&
         !bundle_add(&output, a->cells.rows, a->cells.columns, sizeof(wb_compartment_id), error)))
        return false;

    const json_int_t at_first = count_of(s->map, keeps_ledger, ids);
    json_int_t at_last = at_first;
    g_autoptr(json_t) counts = json_array();
    json_int_t tally[WB_COMPARTMENT_DESTROYED + 1] = {};
    for (size_t step = 0; step < a->step_ends.rows; step++) {
        wb_compartment_events events;
        if (!wb_succeeded(job, apply_step(a, s->map, step, &events)))
            return false;
        for (size_t i = 0; i < events.count; i++)
            tally[events.events[i].kind]++;
        at_last = count_of(s->map, keeps_ledger, ids);
        json_array_append_new(counts, json_integer(at_last));
    }
    if (writer && (!wb_succeeded(job, wb_compartments_export(s->map, ids->data, 0)) ||
                   !staggered_turn_back(job_params(job), ids, error) ||
                   !file_write(path, writer, ids, error)))
        return false;
    g_autoptr(json_t) events =
        json_pack("{sI sI sI sI}", "created", tally[WB_COMPARTMENT_CREATED], "merged",
                  tally[WB_COMPARTMENT_MERGED], "split", tally[WB_COMPARTMENT_SPLIT], "destroyed",
                  tally[WB_COMPARTMENT_DESTROYED]);
    json_t *summary =
        json_pack("{sI sI sI sO* sO}", "edits", (json_int_t)a->step_ends.rows, "at_first", at_first,
                  "at_last", at_last, "events", keeps_ledger ? events : nullptr, "counts", counts);
    return job_summarize(job, with_map_size(job_params(job), &host_of(job)->inputs, summary));
}
