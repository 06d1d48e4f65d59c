/* The few calls of cmocka that the library's tests make, for targets that cmocka is not built for.
 * WASI has no longjmp, so the first failure ends the program. */
#ifndef TESTS_SUPPORT_CROSS_CMOCKA_H
#define TESTS_SUPPORT_CROSS_CMOCKA_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct CMUnitTest {
    const char *name;
    void (*test_func)(void **);
    void *initial_state;
};

static inline void require(bool holds, const char *what, const char *file, int line) {
    if (holds)
        return;
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, what);
    exit(EXIT_FAILURE);
}

static inline int run_tests(const struct CMUnitTest *tests, size_t count, int (*setup)(void **),
                            int (*teardown)(void **)) {
    void *shared = nullptr;
    if (setup && setup(&shared))
        return EXIT_FAILURE;
    for (size_t i = 0; i < count; i++) {
        void *state = shared ? shared : tests[i].initial_state;
        puts(tests[i].name);
        tests[i].test_func(&state);
    }
    return teardown && teardown(&shared) ? EXIT_FAILURE : EXIT_SUCCESS;
}

#define cmocka_unit_test(function) {#function, function, nullptr}
#define cmocka_run_group_tests(tests, setup, teardown)                                             \
    run_tests(tests, sizeof(tests) / sizeof *(tests), setup, teardown)
#define print_error(...) fprintf(stderr, __VA_ARGS__)
#define _fail(file, line) require(false, "see above", file, line)
#define skip()                                                                                     \
    do {                                                                                           \
        puts("skipped");                                                                           \
        return;                                                                                    \
    } while (false)

#define assert_true(value) require((value) ? true : false, #value, __FILE__, __LINE__)
#define assert_false(value) assert_true(!(value))
#define assert_null(pointer) assert_true(!(pointer))
#define assert_non_null(pointer) assert_true(pointer)
#define assert_ptr_equal(a, b) assert_true((const void *)(a) == (const void *)(b))
#define assert_int_equal(a, b) assert_true((uint64_t)(a) == (uint64_t)(b))
#define assert_int_not_equal(a, b) assert_true((uint64_t)(a) != (uint64_t)(b))
#define assert_string_equal(a, b) assert_true(strcmp(a, b) == 0)
#define assert_memory_equal(a, b, size) assert_true(memcmp(a, b, size) == 0)

#endif
