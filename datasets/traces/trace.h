/* A trace is a list of steps, each of which opens or closes some tiles of a grid. No step names a
 * tile twice. */
#ifndef DATASETS_TRACES_TRACE_H
#define DATASETS_TRACES_TRACE_H

#include "staggered.h"

#include <worldbench/compartments.h>

#define TRACE_NAMES "random", "doors", "explosions", "bridge", "ring", "serpentine"
constexpr int TRACE_MOST_STEPS = 1 << 26;

typedef struct trace {
    GArray *changes; /* of wb_blocker_change: 1 closes, -1 opens, and 0 finds the tile so already */
    GArray *step_ends; /* of uint32_t: the changes up to the end of each step */
    uint8_t *open;     /* the grid after the last step */
    uint32_t width, height;
} trace;

/* Starts from the grid as it is now. */
void trace_start(trace *t, const array *cells);
void trace_clear(trace *t);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(trace, trace_clear)

/* Adds a change to the step under way, which trace_end_step ends. */
void trace_set(trace *t, wb_cell tile, bool open);
void trace_end_step(trace *t);

/* Starts and fills the trace of one of TRACE_NAMES, which after an even number of steps ends on the
 * grid that it began with. The last three first draw their own walls over the grid. With 0 steps it
 * has its usual length. `doors` is a list of wb_cell, and may be empty. */
bool trace_generate(trace *t, const char *name, array *cells, const array *doors, size_t steps,
                    uint64_t seed, GError **error);

/* Starts and fills it from a CSV file with the columns op, x and y, and a step for each row. If the
 * parameters are those of a staggered map, so are the coordinates. */
bool trace_read(trace *t, const char *path, const array *cells, const json_t *params,
                GError **error);

#endif
