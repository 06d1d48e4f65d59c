/* Makes the inputs that follow the grid: a trace of edits, and pairs of tiles to ask about. */
#include "module/job.h"
#include "specs/compartments/compartments.h"
#include "traces/trace.h"

constexpr int QUERIED_PAIRS = 1 << 16;
constexpr int TRIES_FOR_AN_OPEN_TILE = 16;

/* Open tiles, where they are not too rare: that is where a game's units stand. */
static void choose_pairs(const array *cells, const array *pairs, random_stream stream) {
    for (wb_cell *tile = pairs->data; tile < (wb_cell *)pairs->data + 2 * pairs->rows; tile++) {
        for (int tries = 0; tries < TRIES_FOR_AN_OPEN_TILE && array_bytes(cells); tries++) {
            tile->x = (uint32_t)random_below(&stream, cells->columns);
            tile->y = (uint32_t)random_below(&stream, cells->rows);
            if (grid_row(cells, tile->y)[tile->x])
                break;
        }
    }
}

bool compartments_prepare(wb_job *job) {
    compartments_arrays *a = job->arrays;
    const char *name = wb_text(job, "trace");
    const size_t steps = (size_t)wb_number(job, "edits");
    const bool is_file = wb_choice(job, "trace") < 0;
    if (is_file && steps)
        return wb_fail(job, "%s: a file is replayed whole; edits is for generated traces", name);
    random_stream stream = second_random_from(job_params(job));
    g_auto(trace) t = {};
    const bool is_made = is_file ? trace_read(&t, name, &a->cells, job_params(job), job_error(job))
                                 : trace_generate(&t, name, &a->cells, &a->doors, steps,
                                                  random_next(&stream), job_error(job));
    if (!is_made || !job_make_copy(job, &a->changes, t.changes) ||
        !job_make_copy(job, &a->step_ends, t.step_ends) ||
        !wb_make(job, &a->pairs, job->is_solving ? 0 : QUERIED_PAIRS, 2))
        return false;
    choose_pairs(&a->cells, &a->pairs, stream);
    return true;
}
