#include "support/made_up_results.h"

#include <math.h>

static void put_line(FILE *file, json_t *line) {
    assert_int_equal(json_dumpf(line, file, JSON_LINE), 0);
    fputc('\n', file);
    json_decref(line);
}

void results_begin_commit(FILE *file, const char *cpu, const char *commit, const char *committed) {
    put_line(file,
             json_pack("{ss si ss ss ss s{ss s[{si si si}]}}", "type", "run", "format", 1, "commit",
                       commit, "committed", committed, "command", "worldbench run mine", "machine",
                       "cpu", cpu, "caches", "level", 1, "bytes", 32768, "count", 1));
}

FILE *results_begin(const char *path, const char *cpu) {
    FILE *file = fopen(path, "w");
    g_assert(file);
    results_begin_commit(file, cpu, "abc", "");
    return file;
}

void results_add(FILE *file, made_up_case c) {
    static const double drift[] = {1, 1.5, 0.8, 2, 0.9};
    static const double stray[] = {0, 1, -1, 1, -1};
    const int items = c.items ? c.items : 1000;
    json_t *line =
        json_pack("{ss ss ss ss ss ss si so si ss si si}", "type", "case", "spec", "sort", "phase",
                  c.phase ? c.phase : "build", "world", c.world, "kernel", c.kernel, "isa",
                  c.isa ? c.isa : "baseline", "threads", MAX(1, c.threads), "params",
                  json_loads(c.params ? c.params : "{}", 0, nullptr), "items", items, "unit",
                  "keys", "data_bytes", 8 * items, "peak_bytes", 4096);
    json_object_set_new(line, "status", json_string(c.time > 0 ? "ok" : "wrong"));
    if (c.time > 0) {
        json_t *workers = json_array();
        for (size_t i = 0; i < COUNT_OF(drift); i++)
            json_array_append_new(workers, json_pack("[f]", c.time * (c.steady ? 1 : drift[i]) *
                                                                exp(c.wobble * stray[i])));
        json_object_set_new(line, "samples_ns", workers);
        json_object_set_new(line, "median_ns", json_real(c.time));
    } else {
        json_object_set_new(line, "reason", json_string("key 7 is out of order"));
    }
    put_line(file, line);
}
