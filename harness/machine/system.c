#include "machine/system.h"

#include "support/files.h"

#include <string.h>

char *system_text(const char *path) {
    char *text;
    return g_file_get_contents(path, &text, NULL, NULL) ? g_strstrip(text) : g_strdup("");
}

static char *text_in(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return system_text(path);
}

/* The text after `key` in a file, up to the end of its line. */
static char *value_in(const char *path, const char *key) {
    g_autofree char *text = system_text(path);
    const char *found = strstr(text, key);
    found = found ? found + strlen(key) : "";
    return g_strndup(found, strcspn(found, "\n"));
}

/* A limit on any group above ours holds too. */
double system_cpu_quota(void) {
    g_autofree char *group = value_in("/proc/self/cgroup", "0::");
    double least = 0;
    for (char *slash = group; slash;) {
        g_autofree char *folder = g_strconcat("/sys/fs/cgroup", group, NULL);
        g_autofree char *limit = text_in(folder, "cpu.max");
        char *period;
        double allowed = g_ascii_strtod(limit, &period);
        double share = allowed > 0 ? allowed / g_ascii_strtod(period, NULL) : 0;
        if (share > 0 && (least == 0 || share < least))
            least = share;
        slash = strrchr(group, '/');
        if (slash)
            *slash = '\0';
    }
    return least;
}

/* Unlike the counters in /proc/self/status, this one is exact to the page. */
size_t system_touched_bytes(void) {
    g_autofree char *kilobytes = value_in("/proc/self/smaps_rollup", "\nAnonymous:");
    return g_ascii_strtoull(kilobytes, NULL, 10) * 1024;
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
    enum { PROCESSOR_FIELD = 39, NAME_FIELD = 2 };
    g_autoptr(GPtrArray) threads = folder_names("/proc/self/task");
    for (guint i = 0; i < threads->len; i++) {
        g_autofree char *folder = g_build_filename("/proc/self/task", threads->pdata[i], NULL);
        g_autofree char *status = text_in(folder, "stat");
        const char *name_end = strrchr(status, ')');
        g_auto(GStrv) fields = g_strsplit(name_end ? name_end : "", " ", -1);
        if (g_strv_length(fields) > PROCESSOR_FIELD - NAME_FIELD)
            add_to_sorted_set(cpus,
                              g_ascii_strtoll(fields[PROCESSOR_FIELD - NAME_FIELD], NULL, 10));
    }
}
