/* What the files of the `volumes` adapter share. */
#ifndef HARNESS_SPECS_VOLUMES_H
#define HARNESS_SPECS_VOLUMES_H

#include "specs/scene.h"

#include <worldbench/volumes_kernel.h>

/* An answer's arrays: the ids, the ids while the streamed sections are out, and a byte for each
 * point that the reference answered. */
enum { ANSWER_IDS, ANSWER_IDS_WITHOUT };

/* Every eighth section is streamed. */
constexpr int STREAMED_EVERY = 8;

/* scenario.c */
extern const param volumes_params[];
bool volumes_prepare(const json_t *values, const world_kind *kind, bundle *world, GError **error);
bool volumes_make_answer(const json_t *values, const bundle *world, bundle *answer, GError **error);
bool volumes_check(const array *right, const wb_vec3 *points, const uint32_t *ids, size_t count,
                   GError **error);

/* stream.c: a world that is all sections. */
typedef struct streamer {
    wb_volume_index *index;
    GPtrArray *sections;
    size_t next_change; /* removals, and then additions */
    bool is_done;
    wb_status status;
} streamer;

wb_status streamer_open(streamer *s, const json_t *values, wb_options common, wb_volumes volumes);
void streamer_close(streamer *s);

/* Steps until the streamed sections are all out, or all in again. Returns how many steps it took.
 */
size_t streamer_run_half(streamer *s);
json_t *streamer_measure(streamer *s, double seconds);

/* exact.c: corrects the ids of a file's points that are within rounding of a wall, if the world's
 * coordinates call for it. */
bool volumes_settle_in_double(const bundle *world, uint32_t *ids, GError **error);

/* solve.c */
json_t *volumes_solve(const spec_setup *setup, const char *path, GError **error);

#endif
