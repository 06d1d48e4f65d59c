#include "results/result_set.h"

#include "results/result_file.h"
#include "support/files.h"
#include "support/lines.h"

#include <string.h>

/* Three centuries in nanoseconds, and more bytes or items than any machine holds. */
constexpr double LARGEST_NUMBER = 1e19;
constexpr double SHORTEST_TIME = 1e-6;

static bool is_time(const json_t *value) {
    return json_number_value(value) >= SHORTEST_TIME && json_number_value(value) < LARGEST_NUMBER;
}

static bool has_times(const json_t *record) {
    const json_t *workers = json_object_get(record, "samples_ns");
    bool valid = json_array_size(workers) > 0 && is_time(json_object_get(record, "median_ns"));
    for (size_t i = 0; i < json_array_size(workers); i++) {
        const json_t *samples = json_array_get(workers, i);
        valid = valid && json_array_size(samples) > 0;
        for (size_t k = 0; k < json_array_size(samples); k++)
            valid = valid && is_time(json_array_get(samples, k));
    }
    return valid;
}

/* The first field that is missing or unusable, or NULL. */
static const char *faulty_field(const json_t *record) {
    static const char *const texts[] = {"spec", "phase", "world", "kernel", "isa", "status"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        if (!*json_text_at(record, texts[i]))
            return texts[i];
    if (json_integer_at(record, "threads") < 1 || json_integer_at(record, "threads") > 1 << 20)
        return "threads";
    if (!json_is_object(json_object_get(record, "params")))
        return "params";
    if (json_number_at(record, "items") < 0 || json_number_at(record, "items") > LARGEST_NUMBER)
        return "items";
    return json_object_get(record, "samples_ns") && json_text_is(record, "status", "ok") &&
                   !has_times(record)
               ? "samples_ns or median_ns"
               : nullptr;
}

static bool take_run(result_set *set, const line_reader *lines, json_t *run, GError **error) {
    const json_int_t format = json_integer_at(run, "format");
    if (format > RESULT_FORMAT)
        return fail(error,
                    "%s has result format %d, and this worldbench reads up to %d; use a newer one",
                    lines->path, (int)format, RESULT_FORMAT);
    if (format < 1)
        return fail_at_line(lines, error, "the run has no format");
    json_object_set_new(run, "file", json_from_bytes(lines->path));
    json_object_set_new(run, "cases", json_array());
    json_array_append(set->runs, run);
    return true;
}

/* A gate writes two runs, and then the cases of both. */
static json_t *run_of(const result_set *set, const json_t *record) {
    const size_t last = json_array_size(set->runs) - 1;
    json_t *before = json_array_get(set->runs, last - 1);
    const bool is_old = json_text_is(record, "side", "old") && json_text_is(before, "side", "old");
    return is_old ? before : json_array_get(set->runs, last);
}

static bool take_case(json_t *run, const line_reader *lines, json_t *record, GError **error) {
    const char *field = faulty_field(record);
    if (field)
        return fail_at_line(lines, error, "the case has no valid %s", field);
    if (!json_text_is(record, "status", "ok") || !json_object_get(record, "samples_ns")) {
        json_object_del(record, "samples_ns");
        json_object_del(record, "median_ns");
    }
    json_array_append(json_object_get(run, "cases"), record);
    return true;
}

static void note(result_set *set, const line_reader *lines, const char *what) {
    g_autofree char *text = g_strdup_printf("%s:%zu: %s", lines->path, lines->number, what);
    json_array_append_new(set->notes, json_from_bytes(text));
}

/* cat leaves a file's BOM, or its unended last line, in front of the next file's run. This cuts the
 * line there, and returns whether it did. */
static bool cut_at_run(line_reader *lines) {
    static const char opening[] = "{\"type\":\"run\"";
    const char *run = memmem(lines->text + 1, lines->length - 1, opening, strlen(opening));
    if (!run)
        return false;
    lines->length = (size_t)(run - lines->text);
    lines->next = run;
    return true;
}

static bool read_file(result_set *set, const char *path, size_t *cases, GError **error) {
    g_autoptr(GBytes) bytes = file_read(path, error);
    line_reader lines;
    if (!bytes || !lines_open(&lines, path, bytes, error))
        return false;
    json_t *run = nullptr;
    for (bool is_cut; lines_next(&lines); lines.number -= is_cut) {
        json_error_t problem;
        g_autoptr(json_t) line = json_loadb(lines.text, lines.length, 0, &problem);
        is_cut = !line && run && cut_at_run(&lines);
        if (is_cut && lines.length == bom_length(lines.text, lines.length))
            continue;
        if (is_cut)
            line = json_loadb(lines.text, lines.length, JSON_DISABLE_EOF_CHECK, &problem);
        line_reader ahead = lines;
        if (!line && run && (is_cut || !lines_next(&ahead))) {
            note(set, &lines, "the last line is torn, and was skipped");
        } else if (json_text_is(line, "type", "run")) {
            if (!take_run(set, &lines, line, error))
                return false;
            run = line;
        } else if (!run) {
            return fail_at_line(&lines, error,
                                "not a result file, which starts with a line of type \"run\"");
        } else if (!line) {
            return fail_at_line(&lines, error, "not JSON: %s", problem.text);
        } else if (json_text_is(line, "type", "case")) {
            if (!take_case(run_of(set, line), &lines, line, error))
                return false;
            ++*cases;
        } else {
            return fail_at_line(&lines, error, "the type is neither \"run\" nor \"case\"");
        }
    }
    return true;
}

static char *opening_line(const json_t *run) {
    g_autoptr(json_t) line = json_copy((json_t *)run);
    json_object_del(line, "file");
    json_object_del(line, "cases");
    return json_dumps(line, JSON_LINE | JSON_SORT_KEYS);
}

bool runs_open_alike(const json_t *one, const json_t *other) {
    g_autofree char *first = opening_line(one);
    g_autofree char *second = opening_line(other);
    return g_strcmp0(first, second) == 0;
}

/* Two runs can open alike, but only a copy repeats a case's samples, or all that the shorter one
 * holds. A copy loses its repeats, and hands over the cases that the original lacks. What is left
 * was measured twice, by two resumes. Returns whether it is a copy. */
static bool absorb_copy(json_t *original, json_t *copy) {
    json_t *kept = json_object_get(original, "cases");
    const json_t *cases = json_object_get(copy, "cases");
    g_autoptr(json_t) by_name = json_object();
    g_autoptr(json_t) lacking = json_array();
    g_autoptr(json_t) left = json_array();
    size_t i;
    json_t *record;
    json_array_foreach (kept, i, record) {
        g_autofree char *name = record_name(record);
        json_object_set(by_name, name, record);
    }
    size_t repeats = 0;
    bool repeats_times = false;
    json_array_foreach (cases, i, record) {
        g_autofree char *name = record_name(record);
        const json_t *twin = json_object_get(by_name, name);
        if (json_equal(twin, record)) {
            repeats++;
            repeats_times = repeats_times || record_time(record) > 0;
        } else {
            json_array_append(twin ? left : lacking, record);
        }
    }
    if (!repeats_times && repeats < MIN(json_array_size(kept), json_array_size(cases)))
        return false;
    json_array_extend(kept, lacking);
    json_object_set(copy, "cases", left);
    return true;
}

/* A copy would pass for twice the evidence. */
static void drop_copies(result_set *set) {
    g_autoptr(json_t) by_opening = json_object();
    g_autoptr(json_t) all = set->runs;
    set->runs = json_array();
    size_t i;
    json_t *run;
    json_array_foreach (all, i, run) {
        g_autofree char *opening = opening_line(run);
        json_t *alike = json_member(by_opening, opening, json_array);
        bool is_spent = false;
        for (size_t k = 0; k < json_array_size(alike) && !is_spent; k++) {
            json_t *earlier = json_array_get(alike, k);
            if (!absorb_copy(earlier, run))
                continue;
            is_spent = json_array_size(json_object_get(run, "cases")) == 0;
            if (!json_text_is(run, "side", "old"))
                json_array_append_new(
                    set->notes,
                    json_sprintf("%s repeats a run of %s; what they share counts once.",
                                 json_text_at(run, "file"), json_text_at(earlier, "file")));
        }
        if (!is_spent) {
            json_array_append(alike, run);
            json_array_append(set->runs, run);
        }
    }
}

bool result_set_read(result_set *set, char **paths, GError **error) {
    *set = (result_set){json_array(), json_array()};
    size_t cases = 0;
    for (char **path = paths; *path; path++)
        if (!read_file(set, *path, &cases, error))
            return false;
    drop_copies(set);
    result_set_note_shards(set);
    return cases > 0 || fail(error, "there is no case in %s", paths[1] ? "these files" : paths[0]);
}

bool result_set_read_one(result_set *set, const char *path, GError **error) {
    *set = (result_set){json_array(), json_array()};
    return read_file(set, path, &(size_t){}, error);
}

void result_set_clear(result_set *set) {
    json_decref(set->runs);
    json_decref(set->notes);
}
