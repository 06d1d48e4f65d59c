/* The pinning policies, on machines that hwloc makes up. */
#include "machine/topology.h"
#include "support/workspace.h"

static topology *synthetic(const char *description) {
    topology *t;
    assert_int_equal(hwloc_topology_init(&t), 0);
    /* After a failure here, the load below would quietly read the real machine. */
    assert_int_equal(hwloc_topology_set_synthetic(t, description), 0);
    assert_int_equal(hwloc_topology_load(t), 0);
    return t;
}

static void restrict_to(topology *t, const char *cpus) {
    hwloc_bitmap_t set = hwloc_bitmap_alloc();
    hwloc_bitmap_list_sscanf(set, cpus);
    assert_int_equal(hwloc_topology_restrict(t, set, 0), 0);
    hwloc_bitmap_free(set);
}

static void add_kind(topology *t, const char *cpus, int efficiency) {
    hwloc_bitmap_t set = hwloc_bitmap_alloc();
    hwloc_bitmap_list_sscanf(set, cpus);
    assert_int_equal(hwloc_cpukinds_register(t, set, efficiency, 0, nullptr, 0), 0);
    hwloc_bitmap_free(set);
}

static void assert_order(topology *t, const char *policy, const char *expected) {
    g_autoptr(GError) error = nullptr;
    g_autoptr(json_t) order = topology_pin_order(t, policy, &error);
    g_autofree char *found = order ? json_dumps(order, JSON_COMPACT) : g_strdup(error->message);
    assert_contains(found, expected);
}

static void smt_siblings_come_last(void **) {
    g_autoptr(topology) t = synthetic("package:1 core:3 pu:2");
    assert_order(t, "cores", "[0,2,4,1,3,5]");
    assert_order(t, "spread", "[0,2,4,1,3,5]");
    assert_order(t, "compact", "[0,1,2,3,4,5]");
    assert_order(t, "none", "[]");
    assert_int_equal(topology_core_count(t), 3);

    g_autoptr(topology) numbered_like_linux = synthetic("core:3 pu:2(indexes=0,3,1,4,2,5)");
    assert_order(numbered_like_linux, "cores", "[0,1,2,3,4,5]");
    assert_order(numbered_like_linux, "compact", "[0,3,1,4,2,5]");
}

static void spread_turns_through_packages_and_memory_nodes(void **) {
    g_autoptr(topology) t = synthetic("package:2 numa:2 core:2 pu:2");
    assert_order(t, "spread", "[0,8,4,12,2,10,6,14,1,9,5,13,3,11,7,15]");
    assert_order(t, "cores", "[0,2,4,6,8,10,12,14,1,");
}

static void fast_cores_come_first(void **) {
    /* Two slow cores of one thread, and then two fast ones of two. */
    g_autoptr(topology) t = synthetic("package:1 core:4 pu:2");
    restrict_to(t, "0,2,4-7");
    add_kind(t, "0,2", 0);
    add_kind(t, "4-7", 1);
    assert_order(t, "cores", "[4,6,0,2,5,7]");
}

static void a_machine_without_cores_has_one_for_each_cpu(void **) {
    g_autoptr(topology) t = synthetic("package:2 pu:2");
    assert_order(t, "cores", "[0,1,2,3]");
    assert_order(t, "spread", "[0,2,1,3]");
    assert_int_equal(topology_core_count(t), 4);
}

static void lists_stay_inside_what_is_allowed(void **) {
    g_autoptr(topology) t = synthetic("core:4 pu:2");
    restrict_to(t, "1-5");
    assert_order(t, "cores", "[1,2,4,3,5]");
    assert_order(t, "5, 1-3", "[5,1,2,3]");
    assert_order(t, "4-6", "CPU 6 is not among those allowed, 1-5");
    assert_order(t, "2,2", "CPU 2 is listed twice");
    assert_order(t, "3-1", "not a CPU or a range");
    assert_order(t, "sprad", "did you mean 'spread'?");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(smt_siblings_come_last),
        cmocka_unit_test(spread_turns_through_packages_and_memory_nodes),
        cmocka_unit_test(fast_cores_come_first),
        cmocka_unit_test(a_machine_without_cores_has_one_for_each_cpu),
        cmocka_unit_test(lists_stay_inside_what_is_allowed),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
