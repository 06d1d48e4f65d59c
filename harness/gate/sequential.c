#include "gate/sequential.h"

#include <math.h>

double sign_evidence(size_t above, size_t count) {
    /* The last lets a plain slowdown show after few pairs, and the first a faint one after many. */
    static const double chances[] = {0.65, 0.8, 0.92, 0.999};
    const size_t bets = sizeof chances / sizeof chances[0];
    double sum = 0;
    for (size_t i = 0; i < bets; i++)
        sum += exp((double)above * log(2 * chances[i]) +
                   (double)(count - above) * log(2 - 2 * chances[i]));
    return sum / (double)bets;
}

estimate sequential_ratio(double *log_ratios, size_t count, double alpha) {
    if (count == 0)
        return (estimate){NAN, 0, INFINITY, 0};
    estimate ratio = {exp(median_of(log_ratios, count)), 0, INFINITY, 1};
    for (size_t above = count; 2 * above > count && sign_evidence(above, count) >= 1 / alpha;
         above--) {
        ratio.low = exp(log_ratios[count - above]);
        ratio.high = exp(log_ratios[above - 1]);
    }
    return ratio;
}
