#include "machine/describe.h"

#include "machine/counters.h"
#include "machine/system.h"

#include <string.h>
#include <sys/utsname.h>
#include <worldbench/core.h>

static json_t *cpu_model(topology *t) {
    for (hwloc_obj_t part = hwloc_get_obj_by_type(t, HWLOC_OBJ_PU, 0); part; part = part->parent) {
        const char *model = hwloc_obj_get_info_by_name(part, "CPUModel");
        if (model) {
            g_autofree char *trimmed = g_strstrip(g_strdup(model));
            return json_from_bytes(trimmed);
        }
    }
    return json_string("unknown CPU");
}

/* The size is that of the first core's cache. */
static json_t *caches(topology *t) {
    json_t *levels = json_array();
    for (int type = HWLOC_OBJ_L1CACHE; type <= HWLOC_OBJ_L5CACHE; type++) {
        hwloc_obj_t cache = hwloc_get_obj_by_type(t, (hwloc_obj_type_t)type, 0);
        if (cache)
            json_array_append_new(levels,
                                  json_pack("{si sI si}", "level", (int)cache->attr->cache.depth,
                                            "bytes", (json_int_t)cache->attr->cache.size, "count",
                                            hwloc_get_nbobjs_by_type(t, (hwloc_obj_type_t)type)));
    }
    return levels;
}

size_t machine_cache_bytes(topology *t) {
    g_autoptr(json_t) levels = caches(t);
    json_int_t bytes = 0;
    size_t i;
    json_t *level;
    json_array_foreach (levels, i, level)
        bytes += json_integer_at(level, "bytes") * json_integer_at(level, "count");
    return (size_t)bytes;
}

static json_t *instruction_sets(void) {
    json_t *names = json_array();
    for (wb_isa isa = 0; isa < WB_ISA_COUNT; isa++)
        if (wb_isa_available(isa))
            json_array_append_new(names, json_string(wb_isa_name(isa)));
    return names;
}

static void note_if(json_t *noise, bool applies, json_t *note) {
    if (applies)
        json_array_append(noise, note);
    json_decref(note);
}

static json_t *sources_of_noise(topology *t) {
    g_autofree char *cpu_info = system_text("/proc/cpuinfo");
    g_autofree char *governor =
        system_text("/sys/devices/system/cpu/cpu0/cpufreq/scaling_governor");
    g_autofree char *boost = system_text("/sys/devices/system/cpu/cpufreq/boost");
    g_autofree char *no_turbo = system_text("/sys/devices/system/cpu/intel_pstate/no_turbo");
    g_autofree char *smt = system_text("/sys/devices/system/cpu/smt/active");
    g_autofree char *load_text = system_text("/proc/loadavg");
    const double load = g_ascii_strtod(load_text, nullptr);
    const double quota = system_cpu_quota();

    json_t *noise = json_array();
    note_if(noise, strstr(cpu_info, " hypervisor"),
            json_string("a virtual machine: other guests may share its cores and caches"));
    note_if(noise, *governor && !g_str_equal(governor, "performance"),
            json_sprintf("the '%s' governor changes the clock speed", governor));
    note_if(noise, g_str_equal(boost, "1") || g_str_equal(no_turbo, "0"),
            json_string("turbo boost is on"));
    note_if(noise, g_str_equal(smt, "1"), json_string("hardware threads share cores (SMT)"));
    note_if(noise, hwloc_cpukinds_get_nr(t, 0) > 1, json_string("the cores differ in speed"));
    note_if(noise, quota > 0, json_sprintf("a cgroup quota of %.3g CPUs can pause threads", quota));
    note_if(noise, load >= 0.5, json_sprintf("the load average is %.2f", load));
    return noise;
}

/* How idle threads wait changes the time of every parallel call. Workers inherit these. */
static json_t *openmp_waiting(void) {
    static const char *const names[] = {"OMP_WAIT_POLICY", "GOMP_SPINCOUNT", "KMP_BLOCKTIME",
                                        "KMP_LIBRARY"};
    g_autoptr(GString) text = g_string_new(nullptr);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const char *given = g_getenv(names[i]);
        g_autofree char *value = g_strstrip(g_ascii_strdown(given ? given : "", -1));
        if (*value)
            g_string_append_printf(text, "%s%s=%s", text->len ? " " : "", names[i], value);
    }
    return json_from_bytes(text->str);
}

json_t *machine_describe(topology *t) {
    struct utsname system;
    uname(&system);
    char allowed[1024];
    hwloc_bitmap_list_snprintf(allowed, sizeof allowed, hwloc_topology_get_topology_cpuset(t));
    counters probe;
    bool has_counters = counters_open(&probe);
    counters_close(&probe);
    g_autofree char *paranoid = system_text("/proc/sys/kernel/perf_event_paranoid");
    g_autofree char *why_not = has_counters ? nullptr : counters_explain(probe.error, paranoid);
    /* clang-format off */
    return json_pack("{so ss so si si si si ss si so sI so sb ss* so so}",
        "cpu", cpu_model(t),
        "architecture", system.machine,
        "os", json_sprintf("%s %s", system.sysname, system.release),
        "packages", hwloc_get_nbobjs_by_type(t, HWLOC_OBJ_PACKAGE),
        "numa_nodes", hwloc_get_nbobjs_by_type(t, HWLOC_OBJ_NUMANODE),
        "cores", topology_core_count(t),
        "hardware_threads", hwloc_get_nbobjs_by_type(t, HWLOC_OBJ_PU),
        "allowed_cpus", allowed,
        "core_kinds", MAX(1, hwloc_cpukinds_get_nr(t, 0)),
        "caches", caches(t),
        "memory_bytes", (json_int_t)hwloc_get_root_obj(t)->total_memory,
        "isas", instruction_sets(),
        "counters", has_counters,
        "counters_hint", why_not,
        "openmp_waiting", openmp_waiting(),
        "noise", sources_of_noise(t));
    /* clang-format on */
}
