#include "machine/counters.h"

#include "machine/system.h"
#include "support/files.h"

#include <errno.h>
#include <linux/perf_event.h>
#include <stdint.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

static const struct {
    const char *name;
    uint64_t event;
} events[COUNTER_COUNT] = {
    {"cycles", PERF_COUNT_HW_CPU_CYCLES},
    {"instructions", PERF_COUNT_HW_INSTRUCTIONS},
    {"branch_misses", PERF_COUNT_HW_BRANCH_MISSES},
    {"cache_misses", PERF_COUNT_HW_CACHE_MISSES},
};

/* Only the units of cores have a file `cpus`. It is empty while all those cores are offline. */
int counters_find_units(const char *folder, guint32 types[MOST_COUNTER_UNITS]) {
    g_autoptr(GPtrArray) names = folder_names(folder);
    int count = 0;
    for (guint i = 0; i < names->len && count < MOST_COUNTER_UNITS; i++) {
        g_autofree char *unit = g_build_filename(folder, names->pdata[i], nullptr);
        g_autofree char *cpus = system_text_in(unit, "cpus");
        g_autofree char *type = system_text_in(unit, "type");
        if (*cpus && *type)
            types[count++] = (guint32)g_ascii_strtoull(type, nullptr, 10);
    }
    return count;
}

/* The type goes in the upper half of the event. With 0 the system picks a unit. */
static bool open_units(counters *c, const guint32 *types, int count) {
    bool any = false;
    c->units = count;
    for (int unit = 0; unit < count; unit++) {
        for (int i = 0; i < COUNTER_COUNT; i++) {
            struct perf_event_attr request = {
                .type = PERF_TYPE_HARDWARE,
                .size = sizeof request,
                .config = (uint64_t)types[unit] << 32 | events[i].event,
                .read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING,
                .disabled = 1,
                .inherit = 1,
                .exclude_kernel = 1,
                .exclude_hv = 1,
            };
            const int descriptor =
                (int)syscall(SYS_perf_event_open, &request, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);
            c->descriptors[unit][i] = descriptor;
            c->error = descriptor < 0 ? errno : c->error;
            any |= descriptor >= 0;
        }
    }
    return any;
}

/* An older Linux refuses a type in the event. */
bool counters_open(counters *c) {
    *c = (counters){};
    guint32 types[MOST_COUNTER_UNITS];
    const int count = counters_find_units("/sys/bus/event_source/devices", types);
    return (count > 1 && open_units(c, types, count)) || open_units(c, (guint32[]){0}, 1);
}

/* Level 2 still lets a process count itself in user mode. */
char *counters_explain(int error, const char *paranoid) {
    if (error != EACCES && error != EPERM)
        return g_strdup("not offered by this system");
    if (g_ascii_strtoll(paranoid, nullptr, 10) > 2)
        return g_strdup_printf("forbidden, since perf_event_paranoid is %s; 'sudo sysctl "
                               "kernel.perf_event_paranoid=2' allows them",
                               paranoid);
    return g_strdup("forbidden by a security policy, such as a container's");
}

void counters_switch(const counters *c, bool on) {
    for (int unit = 0; unit < c->units; unit++)
        for (int i = 0; i < COUNTER_COUNT; i++)
            if (c->descriptors[unit][i] >= 0)
                ioctl(c->descriptors[unit][i], on ? PERF_EVENT_IOC_ENABLE : PERF_EVENT_IOC_DISABLE,
                      0);
}

/* Each unit is enabled all the time, and runs while a thread is on its cores. They fall short
 * together only where a counter had to share its register, and that is made up for. */
static bool read_event(const counters *c, int event, double *count) {
    uint64_t total = 0;
    uint64_t enabled = 0;
    uint64_t running = 0;
    for (int unit = 0; unit < c->units; unit++) {
        struct {
            uint64_t count, time_enabled, time_running;
        } reading;
        const int descriptor = c->descriptors[unit][event];
        if (descriptor < 0 || read(descriptor, &reading, sizeof reading) != sizeof reading)
            return false;
        total += reading.count;
        enabled = MAX(enabled, reading.time_enabled);
        running += reading.time_running;
    }
    if (running)
        *count = (double)total * MAX(1, (double)enabled / (double)running);
    return running > 0;
}

json_t *counters_read(const counters *c, double calls) {
    json_t *counts = json_object();
    for (int i = 0; i < COUNTER_COUNT; i++) {
        double count;
        if (read_event(c, i, &count))
            json_object_set_new(counts, events[i].name, json_real(count / calls));
    }
    return counts;
}

void counters_close(counters *c) {
    for (int unit = 0; unit < c->units; unit++)
        for (int i = 0; i < COUNTER_COUNT; i++)
            if (c->descriptors[unit][i] >= 0)
                close(c->descriptors[unit][i]);
}
