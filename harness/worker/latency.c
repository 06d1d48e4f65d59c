#include "worker/latency.h"

#include "results/statistics.h"

#include <math.h>
#include <time.h>

constexpr int LEAST_REPLAYS = 3;
constexpr int MOST_REPLAYS = 9;
constexpr int CLOCK_READINGS = 101;

static int64_t now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000 + now.tv_nsec;
}

static double clock_cost(void) {
    double costs[CLOCK_READINGS];
    for (size_t i = 0; i < CLOCK_READINGS; i++) {
        const int64_t start = now_ns();
        costs[i] = (double)(now_ns() - start);
    }
    return median_of(costs, CLOCK_READINGS);
}

void latency_report(session *s, host_job *h, double seconds) {
    const size_t steps = h->job.count;
    if (steps == 0)
        return;
    g_autofree float *times = g_new(float, steps *MOST_REPLAYS);
    const int64_t deadline = now_ns() + (int64_t)(seconds * 1e9);
    size_t replays = 0;
    for (; replays < MOST_REPLAYS && (replays < LEAST_REPLAYS || now_ns() < deadline); replays++) {
        if (session_ready(s, h) != WB_OK)
            return;
        int64_t start = now_ns();
        for (size_t step = 0; step < steps; step++) {
            if (s->phase->step(&h->job, step) != WB_OK)
                return;
            const int64_t end = now_ns();
            times[replays * steps + step] = (float)(end - start);
            start = end;
        }
    }
    const double overhead = clock_cost();
    g_autofree double *medians = g_new(double, steps);
    double sum = 0;
    for (size_t step = 0; step < steps; step++) {
        double own[MOST_REPLAYS];
        for (size_t i = 0; i < replays; i++)
            own[i] = times[i * steps + step];
        sum += medians[step] = fmax(0, median_of(own, replays) - overhead);
    }
    median_of(medians, steps);
    wb_report(&h->job, "mean", sum / (double)steps, "ns");
    wb_report(&h->job, "p99", medians[(steps * 99 + 99) / 100 - 1], "ns");
    wb_report(&h->job, "worst", medians[steps - 1], "ns");
}
