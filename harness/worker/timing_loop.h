/* Google Benchmark's timing loop, for C. */
#ifndef HARNESS_WORKER_TIMING_LOOP_H
#define HARNESS_WORKER_TIMING_LOOP_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct timed_call {
    void (*begin)(void *argument);  /* untimed, before each sample */
    void (*before)(void *argument); /* untimed, before each call; may be NULL */
    void (*call)(void *argument);
    void (*after)(void *argument); /* untimed; used if `before` is */
    void *argument;
} timed_call;

/* Takes `samples` samples of `calls` calls each, and gives the wall time of one call in each.
 * Returns how many it took. */
size_t timing_loop(timed_call timed, size_t calls, size_t samples, double *nanoseconds);

#ifdef __cplusplus
}
#endif

#endif
