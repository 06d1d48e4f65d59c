/* Which shards of a split run are missing or unfinished. */
#include "results/result_set.h"

constexpr int MOST_NAMED = 50;

static void note_missing(json_t *notes, json_int_t count, json_t *present) {
    g_autoptr(GString) missing = g_string_new(nullptr);
    json_int_t named = 0;
    for (json_int_t index = 1; index <= count && named < MOST_NAMED; index++) {
        g_autofree char *name = g_strdup_printf("%lld/%lld", index, count);
        if (!json_object_get(present, name))
            g_string_append_printf(missing, "%s%s", named++ ? ", " : "", name);
    }
    const json_int_t all = count - (json_int_t)json_object_size(present);
    if (named)
        json_array_append_new(
            notes, json_sprintf(all > 1 ? "Shards %s%s are missing." : "Shard %s%s is missing.",
                                missing->str, all > named ? " and more" : ""));
}

/* `present` has the runs of each shard. */
static void note_present(json_t *notes, json_t *present) {
    const char *name;
    json_t *runs;
    json_object_foreach (present, name, runs) {
        json_int_t cases = 0;
        for (size_t i = 0; i < json_array_size(runs); i++)
            cases =
                MAX(cases,
                    (json_int_t)json_array_size(json_object_get(json_array_get(runs, i), "cases")));
        const json_int_t planned =
            json_integer_at(json_object_get(json_array_get(runs, 0), "shard"), "cases");
        if (cases < planned)
            json_array_append_new(
                notes, json_sprintf("Shard %s is unfinished: it has %lld of its %lld cases.", name,
                                    cases, planned));
        if (json_array_size(runs) > 1)
            json_array_append_new(
                notes, json_sprintf("Shard %s was run %zu times.", name, json_array_size(runs)));
    }
}

void result_set_note_shards(result_set *set) {
    g_autoptr(json_t) splits = json_object();
    for (size_t i = 0; i < json_array_size(set->runs); i++) {
        json_t *run = json_array_get(set->runs, i);
        const json_t *shard = json_object_get(run, "shard");
        const json_int_t count = json_integer_at(shard, "count");
        if (count < 1)
            continue;
        g_autofree char *split = g_strdup_printf("%lld %s", count, json_text_at(shard, "plan"));
        g_autofree char *name =
            g_strdup_printf("%lld/%lld", json_integer_at(shard, "index"), count);
        json_array_append(json_member(json_member(splits, split, json_object), name, json_array),
                          run);
    }
    if (json_object_size(splits) > 1)
        json_array_append_new(set->notes,
                              json_sprintf("The shards are of %zu different splits: their worlds, "
                                           "paths, kernels or counts differ.",
                                           json_object_size(splits)));
    const char *split;
    json_t *present;
    json_object_foreach (splits, split, present) {
        note_present(set->notes, present);
        note_missing(set->notes, g_ascii_strtoll(split, nullptr, 10), present);
    }
}
