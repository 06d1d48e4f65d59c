#include "machine/counters.h"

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

bool counters_open(counters *c) {
    bool any = false;
    for (int i = 0; i < COUNTER_COUNT; i++) {
        struct perf_event_attr request = {
            .type = PERF_TYPE_HARDWARE,
            .size = sizeof request,
            .config = events[i].event,
            .read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING,
            .disabled = 1,
            .inherit = 1,
            .exclude_kernel = 1,
            .exclude_hv = 1,
        };
        c->descriptors[i] =
            (int)syscall(SYS_perf_event_open, &request, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);
        any |= c->descriptors[i] >= 0;
    }
    return any;
}

void counters_switch(const counters *c, bool on) {
    for (int i = 0; i < COUNTER_COUNT; i++)
        if (c->descriptors[i] >= 0)
            ioctl(c->descriptors[i], on ? PERF_EVENT_IOC_ENABLE : PERF_EVENT_IOC_DISABLE, 0);
}

json_t *counters_read(const counters *c, double calls) {
    json_t *counts = json_object();
    for (int i = 0; i < COUNTER_COUNT; i++) {
        struct {
            uint64_t count, time_enabled, time_running;
        } reading;
        if (c->descriptors[i] < 0 ||
            read(c->descriptors[i], &reading, sizeof reading) != sizeof reading ||
            reading.time_running == 0)
            continue;
        /* A counter that had to share its register saw only part of the time. */
        double scale = (double)reading.time_enabled / (double)reading.time_running;
        json_object_set_new(counts, events[i].name,
                            json_real((double)reading.count * scale / calls));
    }
    return counts;
}

void counters_close(counters *c) {
    for (int i = 0; i < COUNTER_COUNT; i++)
        if (c->descriptors[i] >= 0)
            close(c->descriptors[i]);
}
