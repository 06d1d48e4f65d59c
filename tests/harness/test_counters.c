/* Hardware counters, on made-up units. */
#include "machine/counters.h"
#include "support/workspace.h"

#include <errno.h>
#include <unistd.h>

static void each_kind_of_core_has_a_unit(void **) {
    expect(0, "mkdir cpu_atom cpu_core cpu_offline uncore && echo 16-23 >cpu_atom/cpus && echo 10 "
              ">cpu_atom/type && echo 0-15 >cpu_core/cpus && echo 4 >cpu_core/type && echo "
              ">cpu_offline/cpus && echo 11 >cpu_offline/type && echo 0 >uncore/cpumask && echo 12 "
              ">uncore/type");
    guint32 types[MOST_COUNTER_UNITS];
    assert_int_equal(counters_find_units(".", types), 2);
    assert_int_equal(types[0], 10);
    assert_int_equal(types[1], 4);
    assert_int_equal(counters_find_units("absent", types), 0);
}

static int reading_of(uint64_t count, uint64_t enabled, uint64_t running) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    const uint64_t reading[] = {count, enabled, running};
    assert_int_equal(write(ends[1], reading, sizeof reading), sizeof reading);
    close(ends[1]);
    return ends[0];
}

static void units_are_added_and_only_shared_registers_are_scaled(void **) {
    counters c = {2, .descriptors = {{reading_of(600, 100, 25), reading_of(0, 100, 0),
                                      reading_of(30, 100, 25), -1},
                                     {reading_of(400, 100, 75), reading_of(80, 100, 100),
                                      reading_of(20, 100, 25), reading_of(5, 100, 50)}}};
    g_autoptr(json_t) counts = counters_read(&c, 10);
    assert_close(json_number_at(counts, "cycles"), 100);
    assert_close(json_number_at(counts, "instructions"), 8);
    assert_close(json_number_at(counts, "branch_misses"), 10);
    assert_null(json_object_get(counts, "cache_misses"));
    counters_close(&c);
}

static void the_setting_is_named_only_if_it_is_the_cause(void **) {
    g_autofree char *paranoid = counters_explain(EACCES, "3");
    g_autofree char *container = counters_explain(EPERM, "2");
    g_autofree char *absent = counters_explain(ENOENT, "4");
    assert_contains(paranoid, "kernel.perf_event_paranoid=2");
    assert_contains(container, "container");
    assert_string_equal(absent, "not offered by this system");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(each_kind_of_core_has_a_unit),
        cmocka_unit_test(units_are_added_and_only_shared_registers_are_scaled),
        cmocka_unit_test(the_setting_is_named_only_if_it_is_the_cause),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
