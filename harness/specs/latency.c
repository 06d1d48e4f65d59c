#include "specs/latency.h"

#include "results/record.h"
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

json_t *latency_metrics(const replay *r, double seconds) {
    if (r->steps == 0)
        return json_array();
    g_autofree float *times = g_new(float, r->steps *MOST_REPLAYS);
    const int64_t deadline = now_ns() + (int64_t)(seconds * 1e9);
    size_t replays = 0;
    for (; replays < MOST_REPLAYS && (replays < LEAST_REPLAYS || now_ns() < deadline); replays++) {
        r->rewind(r->session);
        int64_t start = now_ns();
        for (size_t step = 0; step < r->steps; step++) {
            r->step(r->session, step);
            const int64_t end = now_ns();
            times[replays * r->steps + step] = (float)(end - start);
            start = end;
        }
    }
    const double overhead = clock_cost();
    g_autofree double *medians = g_new(double, r->steps);
    double sum = 0;
    for (size_t step = 0; step < r->steps; step++) {
        double own[MOST_REPLAYS];
        for (size_t i = 0; i < replays; i++)
            own[i] = times[i * r->steps + step];
        sum += medians[step] = fmax(0, median_of(own, replays) - overhead);
    }
    median_of(medians, r->steps);
    return json_pack("[ooo]", metric_new("mean", sum / (double)r->steps, "ns"),
                     metric_new("p99", medians[(r->steps * 99 + 99) / 100 - 1], "ns"),
                     metric_new("worst", medians[r->steps - 1], "ns"));
}
