/* Fits levels between steps by least squares, once flat and once with one slope through them all.
 * Steps are added greedily while each lowers the squared error by more than a penalty, in the
 * manner of Schwarz's criterion, and the fit with the lower total wins. */
#include "history/changes.h"

#include "results/statistics.h"

#include <math.h>

/* A smaller change comes and goes with code placement. */
constexpr double LEAST_CHANGE = 0.02;
constexpr double LEAST_NOISE = 0.003;
constexpr double MOST_ASSUMED_NOISE = 0.05;
constexpr double BEND_MARGIN = 1.3;
constexpr int MOST_STEPS = 50;
constexpr int FEWEST_FOR_DRIFT = 4;
constexpr int FEWEST_FOR_NOISE = 12;

/* Running sums of x = index and y = value, so that any stretch is fitted at once. */
typedef struct sums {
    double y, yy, xy;
} sums;

/* Of a stretch or of several, each about its own means. */
typedef struct scatter {
    double xx, xy, yy;
} scatter;

typedef struct fit {
    bool *starts; /* of levels */
    double slope, cost;
} fit;

static scatter scatter_of(const sums *upto, size_t first, size_t end) {
    const double n = (double)(end - first);
    const double y = upto[end].y - upto[first].y;
    return (scatter){n * (n * n - 1) / 12,
                     upto[end].xy - upto[first].xy - y * (double)(first + end - 1) / 2,
                     upto[end].yy - upto[first].yy - y * y / n};
}

static scatter added(scatter a, scatter b, double sign) {
    return (scatter){a.xx + sign * b.xx, a.xy + sign * b.xy, a.yy + sign * b.yy};
}

static double slope_of(scatter s, bool sloped) {
    return sloped && s.xx > 0.1 ? s.xy / s.xx : 0;
}

static double error_of(scatter s, bool sloped) {
    return s.yy - slope_of(s, sloped) * s.xy;
}

static size_t level_end(const bool *starts, size_t first, size_t count) {
    do
        first++;
    while (first < count && !starts[first]);
    return first;
}

/* The split that leaves the least error, and that scatter. */
static size_t best_split(const sums *upto, size_t count, const bool *starts, bool sloped,
                         scatter *total) {
    const scatter whole = *total;
    size_t best = 0;
    for (size_t first = 0, end; first < count; first = end) {
        end = level_end(starts, first, count);
        const scatter others = added(whole, scatter_of(upto, first, end), -1);
        for (size_t at = first + 1; at < end; at++) {
            const scatter split =
                added(others, added(scatter_of(upto, first, at), scatter_of(upto, at, end), 1), 1);
            if (error_of(split, sloped) < error_of(*total, sloped)) {
                *total = split;
                best = at;
            }
        }
    }
    return best;
}

/* A later split can make an earlier one needless. */
static void prune(const sums *upto, size_t count, bool *starts, bool sloped, double penalty,
                  scatter *total) {
    for (size_t first = 0, at; (at = level_end(starts, first, count)) < count;) {
        const size_t end = level_end(starts, at, count);
        const scatter apart = added(scatter_of(upto, first, at), scatter_of(upto, at, end), 1);
        const scatter joined = added(added(*total, apart, -1), scatter_of(upto, first, end), 1);
        starts[at] = error_of(joined, sloped) - error_of(*total, sloped) > penalty;
        if (starts[at])
            first = at;
        else
            *total = joined;
    }
}

static fit fit_levels(const sums *upto, size_t count, bool sloped, double penalty) {
    fit f = {g_new0(bool, count), 0, sloped ? penalty : 0};
    scatter total = scatter_of(upto, 0, count);
    /* A rise and its return lower the error only together, so it looks one split further. */
    for (int steps = 0, weak = 0; steps < MOST_STEPS && weak < 2; steps++) {
        const double before = error_of(total, sloped);
        f.starts[best_split(upto, count, f.starts, sloped, &total)] = true;
        weak = before - error_of(total, sloped) > penalty ? 0 : weak + 1;
    }
    prune(upto, count, f.starts, sloped, penalty, &total);
    for (size_t i = 1; i < count; i++)
        f.cost += f.starts[i] ? penalty : 0;
    f.slope = slope_of(total, sloped);
    f.cost += error_of(total, sloped);
    return f;
}

/* From the differences of neighbours, which a few steps hardly disturb. Drift is in every one of
 * them, so the differences of those are tried too, which it is not in. */
static double noise_of(const double *values, size_t count) {
    if (count < 2)
        return 0;
    g_autofree double *gaps = g_new(double, count - 1);
    for (size_t i = 1; i < count; i++)
        gaps[i - 1] = fabs(values[i] - values[i - 1]);
    double noise = median_of(gaps, count - 1) / (0.6745 * M_SQRT2);
    if (count >= FEWEST_FOR_DRIFT) {
        for (size_t i = 2; i < count; i++)
            gaps[i - 2] = fabs(values[i] - 2 * values[i - 1] + values[i - 2]);
        /* The margin keeps the lesser of two estimates from being too low. */
        noise = fmin(noise, BEND_MARGIN * median_of(gaps, count - 2) / (0.6745 * sqrt(6)));
    }
    /* In a short series, most neighbours may really differ. */
    return count < FEWEST_FOR_NOISE ? fmin(noise, MOST_ASSUMED_NOISE) : noise;
}

/* One slow run between two others is the machine's doing, so the median of three takes it out. */
static sums *smoothed_sums(const double *values, size_t count) {
    sums *upto = g_new0(sums, count + 1);
    for (size_t i = 0; i < count; i++) {
        const bool inner = i > 0 && i + 1 < count;
        const double y = (inner ? median_of((double[]){values[i - 1], values[i], values[i + 1]}, 3)
                                : values[i]) -
                         values[0];
        upto[i + 1] = (sums){upto[i].y + y, upto[i].yy + y * y, upto[i].xy + (double)i * y};
    }
    return upto;
}

changes changes_find(const double *values, size_t count, double least_noise, size_t series_count) {
    const double noise = fmax(fmax(noise_of(values, count), least_noise), LEAST_NOISE);
    /* The noise of a short series is itself uncertain, hence the last factor. */
    const double penalty = 2 * log(100.0 * (double)(count * series_count)) * noise * noise *
                           (1.5 + 20.0 / (double)count);
    g_autofree sums *upto = smoothed_sums(values, count);
    const fit flat = fit_levels(upto, count, false, penalty);
    const fit sloped = fit_levels(upto, count, true, penalty);
    const bool drifts = count >= FEWEST_FOR_DRIFT && sloped.cost < flat.cost &&
                        fabs(sloped.slope) * (double)(count - 1) >= LEAST_CHANGE;
    const fit best = drifts ? sloped : flat;

    changes found = {g_array_new(FALSE, FALSE, sizeof(step)), best.slope * (double)(count - 1),
                     g_new0(double, count)};
    for (size_t first = 0, end; first < count; first = end) {
        end = level_end(best.starts, first, count);
        const double mean = values[0] + (upto[end].y - upto[first].y) / (double)(end - first);
        for (size_t i = first; i < end; i++)
            found.fitted[i] = mean + best.slope * ((double)i - (double)(first + end - 1) / 2);
        const step rise = {first,
                           first ? found.fitted[first] - found.fitted[first - 1] - best.slope : 0};
        if (fabs(rise.size) >= LEAST_CHANGE)
            g_array_append_val(found.steps, rise);
        else /* too small to name, but they add up */
            found.drift += rise.size;
    }
    if (fabs(found.drift) < LEAST_CHANGE)
        found.drift = 0;
    g_free(flat.starts);
    g_free(sloped.starts);
    return found;
}

void changes_clear(changes *found) {
    g_array_unref(found->steps);
    g_free(found->fitted);
}
