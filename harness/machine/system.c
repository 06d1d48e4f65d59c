#include "machine/system.h"

#include "support/files.h"

#include <string.h>
#include <sys/resource.h>

char *system_text(const char *path) {
    char *text;
    return g_file_get_contents(path, &text, nullptr, nullptr) ? g_strstrip(text) : g_strdup("");
}

char *system_text_in(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, nullptr);
    return system_text(path);
}

/* The text after `key` in a file, up to the end of its line. */
static char *value_in(const char *path, const char *key) {
    g_autofree char *text = system_text(path);
    const char *found = strstr(text, key);
    found = found ? found + strlen(key) : "";
    return g_strndup(found, strcspn(found, "\n"));
}

/* A limit on any group above ours holds too. One with a second number is over that. 0 is none. */
static double cgroup_limit(const char *name) {
    g_autofree char *group = value_in("/proc/self/cgroup", "0::");
    double least = 0;
    for (char *slash = group; slash;) {
        g_autofree char *folder = g_strconcat("/sys/fs/cgroup", group, nullptr);
        g_autofree char *limit = system_text_in(folder, name);
        char *period;
        double allowed = g_ascii_strtod(limit, &period);
        double share = allowed > 0 && *period ? allowed / g_ascii_strtod(period, nullptr) : allowed;
        if (share > 0 && (least == 0 || share < least))
            least = share;
        slash = strrchr(group, '/');
        if (slash)
            *slash = '\0';
    }
    return least;
}

double system_cpu_quota(void) {
    return cgroup_limit("cpu.max");
}

double system_memory_left(const char **limit) {
    g_autofree char *kilobytes = value_in("/proc/meminfo", "MemAvailable:");
    struct rlimit own = {RLIM_INFINITY, RLIM_INFINITY};
    struct rlimit data = own;
    getrlimit(RLIMIT_AS, &own);
    getrlimit(RLIMIT_DATA, &data);
    const struct {
        const char *name;
        double bytes;
    } limits[] = {{"the memory that is free", 1024 * g_ascii_strtod(kilobytes, nullptr)},
                  {"the cgroup's limit", cgroup_limit("memory.max")},
                  {"the limit of ulimit -v", (double)own.rlim_cur},
                  {"the limit of ulimit -d", (double)data.rlim_cur}};
    double least = G_MAXDOUBLE;
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
        if (limits[i].bytes > 0 && limits[i].bytes < least) {
            least = limits[i].bytes;
            *limit = limits[i].name;
        }
    }
    return least;
}

/* Unlike the counters in /proc/self/status, this one is exact to the page. */
size_t system_touched_bytes(void) {
    g_autofree char *kilobytes = value_in("/proc/self/smaps_rollup", "\nAnonymous:");
    return g_ascii_strtoull(kilobytes, nullptr, 10) * 1024;
}

void add_to_sorted_set(json_t *set, json_int_t number) {
    size_t place = 0;
    while (place < json_array_size(set) && json_integer_value(json_array_get(set, place)) < number)
        place++;
    if (place == json_array_size(set) || json_integer_value(json_array_get(set, place)) != number)
        json_array_insert_new(set, place, json_integer(number));
}

void system_note_thread_cpus(json_t *cpus) {
    /* proc(5) counts from 1, and field 2, the name, may hold spaces. */
    constexpr int PROCESSOR_FIELD = 39;
    constexpr int NAME_FIELD = 2;
    g_autoptr(GPtrArray) threads = folder_names("/proc/self/task");
    for (guint i = 0; i < threads->len; i++) {
        g_autofree char *folder = g_build_filename("/proc/self/task", threads->pdata[i], nullptr);
        g_autofree char *status = system_text_in(folder, "stat");
        const char *name_end = strrchr(status, ')');
        g_auto(GStrv) fields = g_strsplit(name_end ? name_end : "", " ", -1);
        if (g_strv_length(fields) > PROCESSOR_FIELD - NAME_FIELD)
            add_to_sorted_set(cpus,
                              g_ascii_strtoll(fields[PROCESSOR_FIELD - NAME_FIELD], nullptr, 10));
    }
}
