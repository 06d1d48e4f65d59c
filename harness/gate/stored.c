#include "gate/stored.h"

#include "report/analysis/model.h"
#include "report/facts.h"

#include <math.h>
#include <string.h>

static bool agree_in(const json_t *one, const json_t *other, const char *const *keys) {
    for (; *keys; keys++)
        if (strcmp(json_text_at(one, *keys), json_text_at(other, *keys)) != 0)
            return false;
    return true;
}

static bool are_of_one_setup(const json_t *one, const json_t *other) {
    g_autofree char *first = machine_name(one);
    g_autofree char *second = machine_name(other);
    return g_str_equal(first, second) &&
           agree_in(one, other,
                    (const char *[]){"commit", "build_hash", "compiler", "flags", nullptr}) &&
           agree_in(json_object_get(one, "machine"), json_object_get(other, "machine"),
                    (const char *[]){"openmp_waiting", nullptr});
}

/* One record with the workers of both. A failure outweighs any time. */
static json_t *pooled(json_t *earlier, json_t *later) {
    if (record_time(later) <= 0)
        return json_incref(record_failed(later) ? later : earlier);
    if (record_failed(earlier))
        return json_incref(earlier);
    json_t *both = json_deep_copy(later);
    json_array_extend(json_object_get(both, "samples_ns"), json_object_get(earlier, "samples_ns"));
    g_autoptr(GArray) medians = record_worker_medians(both);
    json_object_set_new(both, "median_ns",
                        json_real(median_of(&g_array_index(medians, double, 0), medians->len)));
    return both;
}

stored_run stored_run_of(const result_set *set, json_t *notes) {
    stored_run s = {nullptr, json_object(), json_object()};
    bool pools = false;
    bool replaces = false;
    for (size_t r = 0; r < json_array_size(set->runs); r++) {
        json_t *run = json_array_get(set->runs, r);
        const json_t *cases = json_object_get(run, "cases");
        for (size_t i = 0; i < json_array_size(cases) && !json_text_is(run, "side", "old"); i++) {
            json_t *record = json_array_get(cases, i);
            g_autofree char *name = record_name(record);
            json_t *earlier = json_object_get(s.cases, name);
            const bool repeats =
                earlier && are_of_one_setup(json_object_get(s.runs, name), run) &&
                agree_in(earlier, record, (const char *[]){"world_hash", nullptr}) &&
                !record_devices_differ(earlier, record);
            pools = pools || repeats;
            replaces = replaces || (earlier && !repeats);
            json_object_set_new(s.cases, name,
                                repeats ? pooled(earlier, record) : json_incref(record));
            json_object_set(s.runs, name, run);
        }
        s.run = run;
    }
    const char *file = json_text_at(s.run, "file");
    if (pools)
        json_array_append_new(
            notes,
            json_sprintf(
                "%s has several runs of a case on one build, and their workers are pooled.", file));
    if (replaces)
        json_array_append_new(
            notes,
            json_sprintf(
                "%s has a case on several builds, machines or worlds, and only the last is judged.",
                file));
    return s;
}

void stored_run_clear(stored_run *s) {
    json_decref(s->cases);
    json_decref(s->runs);
}

/* A hint for the reader, which changes no verdict. */
static void note_peers(const stored_run runs[2], double drift, findings *found) {
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(double));
    const char *name;
    json_t *before;
    json_object_foreach (runs[0].cases, name, before) {
        const json_t *after = json_object_get(runs[1].cases, name);
        const double change = log(record_time(after) / record_time(before));
        if (isfinite(change) && !record_devices_differ(before, after) &&
            (json_text_is(before, "role", "peer") || json_text_is(before, "role", "floor")))
            g_array_append_val(changes, change);
    }
    const double median =
        changes->len ? median_of(&g_array_index(changes, double, 0), changes->len) : 0;
    if (fabs(median) > log1p(drift))
        json_array_append_new(
            found->notes,
            json_sprintf(
                "Peers and floors changed by a median of %+.0f%%. If their code did not, "
                "the machine drifted by more than is allowed for, and no verdict on time holds.",
                100 * expm1(median)));
}

static estimate unpaired_ratio(const json_t *const records[2], double drift) {
    mean_sum sum = {};
    for (int which = 0; which < 2; which++) {
        g_autoptr(GArray) medians = record_worker_medians(records[which]);
        if (medians->len == 0)
            return (estimate){NAN, NAN, NAN, 0};
        double *logs = &g_array_index(medians, double, 0);
        for (guint i = 0; i < medians->len; i++)
            logs[i] = log(logs[i]);
        mean_sum_add(&sum, logs, medians->len, which ? 1 : -1);
    }
    const estimate ratio = geometric_estimate(sum, 1);
    return (estimate){ratio.value, ratio.low / (1 + drift), ratio.high * (1 + drift), 1};
}

/* Returns whether the machines are alike. */
static bool note_differences(const stored_run runs[2], double drift, findings *found) {
    g_autofree char *old_machine = machine_name(runs[0].run);
    g_autofree char *new_machine = machine_name(runs[1].run);
    const bool alike = g_str_equal(old_machine, new_machine);
    if (!alike)
        json_array_append_new(
            found->notes,
            json_sprintf("The machines differ, so no time is judged. Old: %s. New: %s.",
                         old_machine, new_machine));
    static const char *const parts[] = {"compiler", "flags"};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (!json_text_is(runs[0].run, parts[i], json_text_at(runs[1].run, parts[i])))
            json_array_append_new(found->notes,
                                  json_sprintf("The builds differ in %s, which may be the cause of "
                                               "any change. Old: %s. New: %s.",
                                               parts[i], json_text_at(runs[0].run, parts[i]),
                                               json_text_at(runs[1].run, parts[i])));
    const json_t *old = json_object_get(runs[0].run, "machine");
    const json_t *new = json_object_get(runs[1].run, "machine");
    if (strcmp(json_text_at(old, "openmp_waiting"), json_text_at(new, "openmp_waiting")) != 0)
        json_array_append_new(found->notes,
                              json_sprintf("OpenMP's waiting differs, which may be the cause of "
                                           "any change on several threads. Old: %s. New: %s.",
                                           waiting_text(old), waiting_text(new)));
    if (alike)
        note_peers(runs, drift, found);
    if (alike)
        json_array_append_new(found->notes,
                              json_sprintf("Stored runs are not paired, so each interval allows "
                                           "%.0f%% for drift between them. "
                                           "To see smaller changes, use 'worldbench gate'.",
                                           100 * drift));
    return alike;
}

/* Whether both files hold one measurement of a case, which cannot vouch for itself. */
static bool is_copied(const stored_run runs[2], const char *name) {
    const json_t *record = json_object_get(runs[0].cases, name);
    return record_time(record) > 0 && json_equal(record, json_object_get(runs[1].cases, name)) &&
           runs_open_alike(json_object_get(runs[0].runs, name),
                           json_object_get(runs[1].runs, name));
}

static void compare_case(const char *name, const json_t *const records[2], bool alike, bool copied,
                         double drift, const rules *by, findings *found) {
    estimate ratio = unpaired_ratio(records, drift);
    const bool same_world =
        json_text_is(records[0], "world_hash", json_text_at(records[1], "world_hash"));
    rules applied = *by;
    if (!alike || !same_world || copied) {
        ratio.low = ratio.high = NAN;
        applied.memory_threshold = INFINITY;
    }
    finding *f = finding_new(name, records, ratio, &applied);
    if ((!same_world || copied) && !f->detail)
        f->detail = g_strdup(copied ? "one is a copy of the other" : "the worlds differ");
    findings_add(found, f);
}

/* A case's name with no instruction set, which stands last but one. */
static char *name_without_isa(const char *name, const json_t *record) {
    g_autofree char *end = g_strdup_printf("/%s/%d", json_text_at(record, "isa"),
                                           (int)json_integer_at(record, "threads"));
    const size_t kept = strlen(name) - (g_str_has_suffix(name, end) ? strlen(end) : 0);
    return g_strdup_printf("%.*s/%d", (int)kept, name, (int)json_integer_at(record, "threads"));
}

/* A case that now runs on another instruction set is neither lost nor new. */
void stored_compare(const stored_run runs[2], double drift, const rules *by, findings *found) {
    const bool alike = note_differences(runs, drift, found);
    g_autoptr(json_t) only_new = json_object();
    g_autoptr(json_t) by_looser_name = json_object();
    const char *name;
    json_t *record;
    json_object_foreach (runs[1].cases, name, record) {
        g_autofree char *looser = name_without_isa(name, record);
        json_object_set_new(by_looser_name, looser, json_string(name));
        if (!json_object_get(runs[0].cases, name))
            json_object_set(only_new, name, record);
    }
    json_object_foreach (runs[0].cases, name, record) {
        g_autofree char *looser = name_without_isa(name, record);
        const char *other = json_text_at(by_looser_name, looser);
        const json_t *partner = json_object_get(runs[1].cases, name);
        if (!partner && json_object_get(only_new, other)) {
            partner = json_object_get(runs[1].cases, other);
            json_object_del(only_new, other);
        }
        compare_case(name, (const json_t *[]){record, partner}, alike, is_copied(runs, name), drift,
                     by, found);
    }
    json_object_foreach (only_new, name, record)
        compare_case(name, (const json_t *[]){nullptr, record}, alike, false, drift, by, found);
}
