#include "results/result_set.h"

#include "results/result_file.h"
#include "support/files.h"
#include "support/lines.h"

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

static bool read_file(result_set *set, const char *path, size_t *cases, GError **error) {
    g_autoptr(GBytes) bytes = file_read(path, error);
    line_reader lines;
    if (!bytes || !lines_open(&lines, path, bytes, error))
        return false;
    json_t *run = nullptr;
    while (lines_next(&lines)) {
        json_error_t problem;
        g_autoptr(json_t) line = json_loadb(lines.text, lines.length, 0, &problem);
        line_reader ahead = lines;
        if (!line && run && !lines_next(&ahead)) {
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

bool result_set_read(result_set *set, char **paths, GError **error) {
    *set = (result_set){json_array(), json_array()};
    size_t cases = 0;
    for (char **path = paths; *path; path++) {
        /* A file named twice would pass for twice the evidence. */
        bool repeated = false;
        for (char **earlier = paths; earlier < path; earlier++)
            repeated = repeated || is_same_file(*earlier, *path);
        if (!repeated && !read_file(set, *path, &cases, error))
            return false;
    }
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
