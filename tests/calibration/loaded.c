/* The kernel `loaded`: the library's `bitrun`, which then hashes labels for EXTRA_PERCENT of the
 * time that it took. A share of the rows would be a different share of the time for each thread
 * count.
 *
 * The plug-in has a copy of the library of its own, and PADDING_BYTES of unrelated code before it
 * move all of that to other addresses. */
#include <time.h>
#include <worldbench/label_kernel.h>

#define TEXT_OF(value) #value
#define PADDING(bytes) ".pushsection .text\n.skip " TEXT_OF(bytes) ", 0\n.popsection"
__asm__(PADDING(PADDING_BYTES));

static wb_status create(wb_context *, void **state) {
    *state = (void *)wb_find_kernel(wb_builtin_kernels(), "label", "bitrun", wb_isa_default())
                 ->functions;
    return WB_OK;
}

static int64_t nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

static wb_status run(wb_context *context, const wb_label_job *job, wb_label_result *result) {
    const wb_label_functions *inner = job->state;
    const int64_t start = nanoseconds();
    const wb_status status = inner->run(context, job, result);
    const int64_t end = start + (nanoseconds() - start) * (100 + EXTRA_PERCENT) / 100;
    volatile uint32_t hash = 0;
    for (uint32_t x = 0; nanoseconds() < end; x++)
        hash = hash * 31 + job->labels[x % job->grid.width];
    return status;
}

static const wb_kernel loaded = {"label",
                                 "loaded",
                                 "bitrun with extra work",
                                 .threading = WB_THREADED,
                                 .features = WB_LABEL_ANY_ADJACENCY | WB_LABEL_STATS,
                                 .functions =
                                     &(const wb_label_functions){.run = run, .create = create}};

const wb_plugin worldbench_plugin = {WB_PLUGIN_ABI, {(const wb_kernel *const[]){&loaded}, 1}};
