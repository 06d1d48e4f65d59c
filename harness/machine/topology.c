#include "machine/topology.h"

#include "machine/system.h"
#include "support/params.h"

#include <errno.h>
#include <string.h>

topology *topology_load(GError **error) {
    topology *t;
    if (hwloc_topology_init(&t) != 0) {
        set_error(error, "hwloc: %s", g_strerror(errno));
        return nullptr;
    }
    /* Without these hwloc ignores taskset. */
    hwloc_topology_set_flags(t, HWLOC_TOPOLOGY_FLAG_IS_THISSYSTEM |
                                    HWLOC_TOPOLOGY_FLAG_RESTRICT_TO_CPUBINDING);
    if (hwloc_topology_load(t) == 0)
        return t;
    set_error(error, "hwloc cannot read the topology: %s", g_strerror(errno));
    hwloc_topology_destroy(t);
    return nullptr;
}

int topology_core_count(topology *t) {
    int cores = hwloc_get_nbobjs_by_type(t, HWLOC_OBJ_CORE);
    return cores > 0 ? cores : hwloc_get_nbobjs_by_type(t, HWLOC_OBJ_PU);
}

int topology_all_threads(topology *t) {
    double quota = system_cpu_quota();
    return quota > 0 ? CLAMP((int)quota, 1, topology_core_count(t)) : topology_core_count(t);
}

typedef struct candidate {
    hwloc_obj_t cpu;
    int sibling; /* its place among the hardware threads of its core */
    int kind;    /* higher is faster */
} candidate;

static int compare_compact(const void *a, const void *b) {
    return (int)((const candidate *)a)->cpu->logical_index -
           (int)((const candidate *)b)->cpu->logical_index;
}

static int compare_cores(const void *first, const void *second) {
    const candidate *a = first;
    const candidate *b = second;
    if (a->sibling != b->sibling)
        return a->sibling - b->sibling;
    return a->kind != b->kind ? b->kind - a->kind : compare_compact(a, b);
}

/* Comparing from the leaves up makes the top of the tree turn fastest: packages, then memory
 * nodes, then caches, and the second thread of a core last. */
static int compare_spread(const void *first, const void *second) {
    hwloc_obj_t a = ((const candidate *)first)->cpu;
    hwloc_obj_t b = ((const candidate *)second)->cpu;
    for (; a->parent && b->parent; a = a->parent, b = b->parent)
        if (a->sibling_rank != b->sibling_rank)
            return (int)a->sibling_rank - (int)b->sibling_rank;
    return compare_compact(first, second);
}

static json_t *sorted_cpus(topology *t, GCompareFunc compare) {
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(candidate));
    for (hwloc_obj_t cpu = nullptr; (cpu = hwloc_get_next_obj_by_type(t, HWLOC_OBJ_PU, cpu));) {
        candidate c = {cpu, cpu->parent->type == HWLOC_OBJ_CORE ? (int)cpu->sibling_rank : 0,
                       hwloc_cpukinds_get_by_cpuset(t, cpu->cpuset, 0)};
        g_array_append_val(candidates, c);
    }
    g_array_sort(candidates, compare);
    json_t *order = json_array();
    for (guint i = 0; i < candidates->len; i++)
        json_array_append_new(order,
                              json_integer(g_array_index(candidates, candidate, i).cpu->os_index));
    return order;
}

static bool append_range(topology *t, const char *range, GHashTable *seen, json_t *order,
                         GError **error) {
    g_auto(GStrv) ends = g_strsplit(range, "-", 2);
    guint64 first;
    guint64 last;
    if (!g_ascii_string_to_unsigned(ends[0], 10, 0, G_MAXINT, &first, nullptr) ||
        !g_ascii_string_to_unsigned(ends[1] ? ends[1] : ends[0], 10, first, G_MAXINT, &last,
                                    nullptr))
        return fail(error, "pin: '%s' is not a CPU or a range such as 2-5", range);
    for (unsigned cpu = (unsigned)first; cpu <= last; cpu++) {
        hwloc_obj_t found = hwloc_get_pu_obj_by_os_index(t, cpu);
        if (!found) {
            char allowed[256];
            hwloc_bitmap_list_snprintf(allowed, sizeof allowed,
                                       hwloc_topology_get_topology_cpuset(t));
            return fail(error, "pin: CPU %u is not among those allowed, %s", cpu, allowed);
        }
        if (!g_hash_table_add(seen, found))
            return fail(error, "pin: CPU %u is listed twice", cpu);
        json_array_append_new(order, json_integer(cpu));
    }
    return true;
}

static json_t *listed_cpus(topology *t, const char *list, GError **error) {
    g_auto(GStrv) ranges = split_list(list);
    g_autoptr(GHashTable) seen = g_hash_table_new(nullptr, nullptr);
    g_autoptr(json_t) order = json_array();
    for (char **range = ranges; *range; range++)
        if (!append_range(t, *range, seen, order, error))
            return nullptr;
    return g_steal_pointer(&order);
}

json_t *topology_pin_order(topology *t, const char *policy, GError **error) {
    const param named = {"pin policy", WB_PARAM_CHOICE,
                         .choices = WB_CHOICES("cores", "compact", "spread", "none")};
    if (g_ascii_isdigit(policy[0]))
        return listed_cpus(t, policy, error);
    g_autoptr(json_t) choice = param_parse(&named, policy, error);
    const char *name = json_string_value(choice);
    if (!name)
        return nullptr;
    if (g_str_equal(name, "none"))
        return json_array();
    if (g_str_equal(name, "cores"))
        return sorted_cpus(t, compare_cores);
    return sorted_cpus(t, g_str_equal(name, "compact") ? compare_compact : compare_spread);
}
