/* The one place where the library uses threads. */
#include <worldbench/kernel.h>

void wb_parallel_for(const wb_context *context, size_t count, void (*task)(void *, size_t),
                     void *argument) {
    if (count <= 1 || context->threads == 1) {
        for (size_t index = 0; index < count; index++)
            task(argument, index);
        return;
    }
    if (context->jobs.parallel_for) {
        context->jobs.parallel_for(context->jobs.user, count, task, argument);
        return;
    }
    /* Always the whole team: OpenMP ends the threads that a smaller team leaves out, and their
     * replacements would not be pinned. A static schedule gives a task the same thread, and so the
     * same cache, in every step. */
#ifdef _OPENMP
#pragma omp parallel for num_threads(context->threads) schedule(static)
#endif
    for (size_t index = 0; index < count; index++)
        task(argument, index);
}
