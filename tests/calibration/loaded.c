/* For scripts/calibrate-gate: a kernel `loaded` for each of `label`, `hull` and `compartments`. It
 * is the library's `auto`, which also hashes numbers for EXTRA_PERCENT of the time that it takes.
 * Repeating a share of the input would cost a different share of the time for each kernel, world
 * and thread count, so nobody would know the right verdict.
 *
 * The plug-in has a copy of the library of its own, and PADDING_BYTES of unrelated code before it
 * move all of that to other addresses. */
#include <time.h>
#include <worldbench/compartments_kernel.h>
#include <worldbench/hull_kernel.h>
#include <worldbench/label_kernel.h>

#define TEXT_OF(value) #value
#define PADDING(bytes) ".pushsection .text\n.skip " TEXT_OF(bytes) ", 0\n.popsection"
__asm__(PADDING(PADDING_BYTES));

static const wb_label_functions *auto_label;
static const wb_hull_functions *auto_hull;
static const wb_compartments_functions *auto_compartments;

static const void *auto_of(const char *spec) {
    return wb_find_kernel(wb_builtin_kernels(), spec, "auto", wb_isa_default())->functions;
}

[[gnu::constructor]] static void find_kernels(void) {
    auto_label = auto_of("label");
    auto_hull = auto_of("hull");
    auto_compartments = auto_of("compartments");
}

static int64_t nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

/* Read at run time, so that all variants are the same code at the same addresses. */
[[gnu::section(".data")]] static volatile int extra_percent = EXTRA_PERCENT;

/* Works for its share of the time from `start` to `now`, and returns when it ended. What it
 * overshoots is taken off the next share. */
static int64_t work_extra(int64_t start, int64_t now) {
    constexpr int64_t MOST_OVERSHOOT = 200;
    static thread_local int64_t overshoot;
    const int64_t end = now + (now - start) * extra_percent / 100 - overshoot;
    for (volatile uint32_t hash = 0; now < end; now = nanoseconds())
        hash = hash * 31 + (uint32_t)now;
    overshoot = now - end < MOST_OVERSHOOT ? now - end : MOST_OVERSHOOT;
    return now;
}

/* For calls that the library makes many times in a batch. The share is of the time since a few
 * calls before, so it covers the library's own part too. A long gap was between batches. */
static void work_extra_now_and_then(void) {
    constexpr unsigned CALLS_BETWEEN = 16;
    constexpr int64_t LONGEST_GAP = 200'000;
    static thread_local unsigned calls;
    static thread_local int64_t last;
    if (++calls % CALLS_BETWEEN != 0)
        return;
    const int64_t now = nanoseconds();
    last = now - last < LONGEST_GAP ? work_extra(last, now) : now;
}

static wb_status label(wb_context *context, const wb_label_job *job, wb_label_result *result) {
    const int64_t start = nanoseconds();
    const wb_status status = auto_label->run(context, job, result);
    work_extra(start, nanoseconds());
    return status;
}

static bool hull(const wb_hull_job *job, wb_mesh *mesh) {
    work_extra_now_and_then();
    return (job->planes ? auto_hull->of_planes : auto_hull->of_points)(job, mesh);
}

static wb_status edit(void *state, const wb_flips *flips) {
    work_extra_now_and_then();
    return auto_compartments->edit(state, flips);
}

static wb_ledger_slot find(const void *state, wb_cell tile) {
    return auto_compartments->find(state, tile);
}

static wb_status build(wb_context *context, const wb_compartments_job *job, void **state) {
    *job->functions = *auto_compartments;
    job->functions->edit = edit;
    return auto_compartments->build(context, job, state);
}

static const wb_kernel *const kernels[] = {
    &(const wb_kernel){"label", "loaded", "auto with extra work", .threading = WB_THREADED,
                       .features = WB_LABEL_ANY_ADJACENCY | WB_LABEL_CONVERSIONS,
                       .functions = &(const wb_label_functions){.run = label}},
    &(const wb_kernel){"hull", "loaded", "auto with extra work", .threading = WB_THREADED,
                       .functions = &(const wb_hull_functions){hull, hull}},
    &(const wb_kernel){"compartments", "loaded", "auto with extra work in its edits",
                       .features = WB_COMPARTMENTS_ALL,
                       .functions = &(const wb_compartments_functions){build, edit, .find = find}},
};

const wb_plugin worldbench_plugin = {WB_PLUGIN_ABI, {kernels, 3}};
