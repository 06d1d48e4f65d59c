/* cmocka with the headers that it needs first, and a seeded generator. */
#ifndef TESTS_SUPPORT_TESTING_H
#define TESTS_SUPPORT_TESTING_H

#include <math.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#ifndef __wasi__
#include <setjmp.h>
#endif

#include <cmocka.h>

/* The harness has a `fail` of its own, and cmocka's fail_msg must not expand to that. */
#undef fail
#undef fail_msg
#define fail_msg(format, ...) (print_error(format "\n", __VA_ARGS__), _fail(__FILE__, __LINE__))

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static inline void assert_close(double found, double expected) {
    if (!(fabs(found - expected) <= 1e-7 * fabs(expected)))
        fail_msg("%.12g is not %.12g", found, expected);
}

/* The high half of Knuth's 64-bit linear congruential generator. */
static inline uint32_t test_random(uint64_t *state) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*state >> 32);
}

/* A standard normal value, by Box and Muller. */
static inline double test_normal(uint64_t *state) {
    const double radius = sqrt(-2 * log((test_random(state) + 1.0) / 4294967296.0));
    return radius * cos(test_random(state) * (2 * M_PI / 4294967296.0));
}

#endif
