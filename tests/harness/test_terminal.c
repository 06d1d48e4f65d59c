/* The figures and the layout of the tables, from records with known times. */
#include "report/terminal/terminal.h"
#include "results/record.h"
#include "support/text.h"
#include "support/workspace.h"

/* Three workers, whose medians are 0.9, 1 and 1.3 times `time`. */
static json_t *add_record(json_t *records, const char *kernel, const char *role, int threads,
                          double time) {
    json_t *record = json_pack("{ss ss ss ss ss ss ss ss si ss s[] s[] s[]}", "spec", "label",
                               "phase", "label", "scene", "maze", "world_shape", "1000x1000",
                               "unit", "cells", "isa", "baseline", "kernel", kernel, "role", role,
                               "threads", threads, "status", "ok", "samples_ns", "metrics", "cpus");
    static const double factors[] = {1.3, 0.9, 1};
    for (size_t i = 0; i < COUNT_OF(factors); i++) {
        g_autoptr(json_t) reply =
            json_pack("{si si s[fff] s[oo]}", "items", 1000000, "peak_bytes", 3 << 20, "samples_ns",
                      50 * time, factors[i] * time, 0.0, "metrics",
                      metric_new("cycles", 2, PER_CALL), metric_new("instructions", 5, PER_CALL));
        record_absorb(record, reply);
    }
    record_finish(record);
    json_array_append_new(records, record);
    return record;
}

static char *printed(void (*print)(FILE *, const json_t *), const json_t *records) {
    char *text;
    size_t bytes;
    FILE *out = open_memstream(&text, &bytes);
    print(out, records);
    fclose(out);
    return text;
}

static void rows_are_ranked_and_compared_at_equal_threads(void **) {
    g_autoptr(json_t) records = json_array();
    add_record(records, "opencv", "peer", 1, 8e6);
    add_record(records, "opencv", "peer", 2, 6e6);
    add_record(records, "auto", "kernel", 1, 1e6);
    add_record(records, "auto", "kernel", 2, 5e5);
    add_record(records, "floor", "floor", 1, 2.5e5);
    g_autofree char *table = printed(print_ranking, records);
    /* clang-format off */
    assert_string_equal(table,
"label on maze (1000x1000)\n"
"  # kernel           isa      thr      time   cells/s spread    vs opencv / floor    memory   IPC\n"
"    floor            baseline   1    250 us    4.00 G  20.0%        32.0x   1.00x  3.00 MiB  2.50\n"
"  1 auto             baseline   2    500 us    2.00 G  20.0%        12.0x   2.00x  3.00 MiB  2.50\n"
"  2 auto             baseline   1   1.00 ms    1.00 G  20.0%        8.00x   4.00x  3.00 MiB  2.50\n"
"  3 opencv           baseline   2   6.00 ms     167 M  20.0%        1.00x   24.0x  3.00 MiB  2.50\n"
"  4 opencv           baseline   1   8.00 ms     125 M  20.0%        1.00x   32.0x  3.00 MiB  2.50\n"
"\n");
    /* clang-format on */
}

static void the_summary_is_a_geometric_mean(void **) {
    g_autoptr(json_t) groups = json_pack("[[][]]");
    for (size_t i = 0; i < 2; i++) {
        add_record(json_array_get(groups, i), "opencv", "peer", 1, i ? 2000 : 32000);
        add_record(json_array_get(groups, i), "auto", "kernel", 1, 1000);
    }
    g_autofree char *summary = printed(print_summary, groups);
    assert_contains(summary, "opencv            2    8.00x   2.00x\n");
}

static void long_and_odd_names_fit_and_stay_text(void **) {
    g_autoptr(json_t) records = json_array();
    g_autofree char *long_word = g_strnfill(250, 'x');
    json_t *record = add_record(records, "地図地図地図地図地図地図地図", "peer", 1024, 1);
    json_object_set_new(record, "scene", json_sprintf("%%n \033[2J %s", long_word));
    g_autofree char *table = printed(print_ranking, records);
    assert_contains(table, "%n ?[2J");
    g_auto(GStrv) lines = g_strsplit(table, "\n", -1);
    for (char **line = lines; *line; line++)
        assert_in_range(text_width(*line), 0, TEXT_COLUMNS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_are_ranked_and_compared_at_equal_threads),
        cmocka_unit_test(the_summary_is_a_geometric_mean),
        cmocka_unit_test(long_and_odd_names_fit_and_stay_text),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
