#include "machine/pinning.h"

#include <omp.h>
#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>

constexpr int MOST_CPUS = 8192;
constexpr int CACHE_LINE = 64;

typedef cpu_set_t cpu_mask[MOST_CPUS / CPU_SETSIZE];

static cpu_mask initial_mask;

static void save_initial_mask(void) {
    sched_getaffinity(0, sizeof initial_mask, initial_mask);
}

/* This section runs before the constructors of shared libraries, OpenMP's among them. */
__attribute__((section(".preinit_array"),
               used)) static void (*const save_first)(void) = save_initial_mask;

void pinning_restore_initial(void) {
    sched_setaffinity(0, sizeof initial_mask, initial_mask);
}

/* Without hwloc, whose topology would take longer to load than a worker does to start. */
static bool bind_thread(const json_t *cpus, size_t first, size_t count) {
    cpu_mask wanted = {};
    cpu_mask actual = {};
    for (size_t i = first; i < first + count; i++) {
        unsigned cpu = (unsigned)json_integer_value(json_array_get(cpus, i));
        CPU_SET_S(cpu, sizeof wanted, wanted);
    }
    return sched_setaffinity(0, sizeof wanted, wanted) == 0 &&
           sched_getaffinity(0, sizeof actual, actual) == 0 &&
           CPU_EQUAL_S(sizeof actual, wanted, actual);
}

bool pin_team(int threads, const json_t *cpus, GError **error) {
    int present = 0;
    int bound = 0;
#pragma omp parallel num_threads(threads) reduction(+ : present, bound)
    {
        present++;
        bound += json_array_size(cpus) == 0 || bind_thread(cpus, (size_t)omp_get_thread_num(), 1);
    }
    if (present != threads)
        return fail(error, "OpenMP started %d of %d threads", present, threads);
    return bound == threads || fail(error, "only %d of %d threads could be pinned", bound, threads);
}

bool pin_process(const json_t *cpus, GError **error) {
    /* An idle OpenMP thread spins, and would halve the speed of one that shares its CPU. */
    omp_pause_resource_all(omp_pause_soft);
    return json_array_size(cpus) == 0 || bind_thread(cpus, 0, json_array_size(cpus)) ||
           fail(error, "the process could not be pinned");
}

void populate_as_team(int threads, void *pages, size_t bytes) {
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    const size_t share = (bytes / page / (size_t)threads + 1) * page;
#pragma omp parallel num_threads(threads)
    {
        const size_t start = MIN(share * (size_t)omp_get_thread_num(), bytes);
        madvise((char *)pages + start, MIN(share, bytes - start), MADV_POPULATE_WRITE);
    }
}

void sweep_as_team(int threads, const void *block, size_t bytes) {
#pragma omp parallel num_threads(threads)
    for (size_t i = 0; i < bytes; i += CACHE_LINE)
        (void)((const volatile char *)block)[i];
}
