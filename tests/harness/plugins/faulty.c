/* Kernels that misbehave, each in one way, around the library's own. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>
#include <worldbench/label_kernel.h>

/* Each worker is a new process. */
static int calls;

static wb_status right(wb_context *context, const wb_label_job *job, wb_label_result *result) {
    const wb_kernel *kernel =
        wb_find_kernel(wb_builtin_kernels(), "label", "union-find", WB_ISA_BASELINE);
    return ((const wb_label_functions *)kernel->functions)->run(context, job, result);
}

static wb_status wrong(wb_context *context, const wb_label_job *job, wb_label_result *result) {
    wb_status status = right(context, job, result);
    job->labels[job->label_stride + 2] += 1;
    return status;
}

/* Relies on the output of its first call still being there. */
static wb_status lazy(wb_context *context, const wb_label_job *job, wb_label_result *result) {
    static wb_label_result first;
    wb_status status = calls++ == 0 ? right(context, job, &first) : WB_OK;
    *result = first;
    return status;
}

static wb_status crash(wb_context *context, const wb_label_job *job, wb_label_result *result) {
    fputs("last words\n", stderr);
    abort();
    return right(context, job, result);
}

static wb_status late_crash(wb_context *context, const wb_label_job *job, wb_label_result *result) {
    if (++calls == 3)
        raise(SIGKILL);
    return right(context, job, result);
}

static wb_status quit(wb_context *context, const wb_label_job *job, wb_label_result *result) {
    _exit(0);
    return right(context, job, result);
}

static wb_status hang(wb_context *context, const wb_label_job *job, wb_label_result *result) {
    sleep(300);
    return right(context, job, result);
}

/* Gives the right count, and leaves the labels as it found them. */
static wb_status idle(wb_context *context, const wb_label_job *job, wb_label_result *result) {
    wb_label_job own = *job;
    own.labels = calloc(job->grid.height * job->label_stride + 1, sizeof *own.labels);
    const wb_status status = right(context, &own, result);
    free(own.labels);
    return status;
}

/* A worker first sleeps between its check and its turns. */
static bool is_taking_turns(void) {
    static long sleeps_at_first;
    struct rusage usage;
    getrusage(RUSAGE_THREAD, &usage);
    if (calls++ == 0)
        sleeps_at_first = usage.ru_nvcsw;
    return usage.ru_nvcsw > sleeps_at_first;
}

static wb_status crash_in_turn(wb_context *context, const wb_label_job *job,
                               wb_label_result *result) {
    return (is_taking_turns() ? crash : right)(context, job, result);
}

static wb_status hang_in_turn(wb_context *context, const wb_label_job *job,
                              wb_label_result *result) {
    return (is_taking_turns() ? hang : right)(context, job, result);
}

static wb_status noisy(wb_context *context, const wb_label_job *job, wb_label_result *result) {
    if (calls++ == 0)
        printf("noise from process %d\n", (int)getpid());
    return right(context, job, result);
}

/* Takes 2 ms of wall time but hardly any of the CPU's, and 8 MiB that it gives back. */
static wb_status costly(wb_context *context, const wb_label_job *job, wb_label_result *result) {
    volatile char *block = malloc(8 << 20);
    for (size_t i = 0; i < 8 << 20; i += 4096)
        block[i] = 1;
    free((void *)block);
    nanosleep(&(struct timespec){.tv_nsec = 2000000}, nullptr);
    return right(context, job, result);
}

/* clang-format off */
#define NAMED(name, function)                                                                      \
    &(const wb_kernel){"label", name, "a test", .features = WB_LABEL_4,                            \
                       .functions = &(const wb_label_functions){.run = (function)}}
#define KERNEL(function) NAMED(#function, function)

static const wb_kernel *const kernels[] = {
#ifdef SUBJECT
    NAMED("subject", SUBJECT),
#endif
    KERNEL(right), KERNEL(wrong), KERNEL(lazy), KERNEL(crash), KERNEL(late_crash), KERNEL(quit),
    KERNEL(hang), KERNEL(noisy), KERNEL(costly), KERNEL(idle), KERNEL(crash_in_turn),
    KERNEL(hang_in_turn),
};
/* clang-format on */

const wb_plugin worldbench_plugin = {WB_PLUGIN_ABI, {kernels, sizeof kernels / sizeof kernels[0]}};
