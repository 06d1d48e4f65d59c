/* The worlds of a group and their answers: made once, and shared with every worker
 * through a file in memory. */
#ifndef HARNESS_RUN_INPUTS_H
#define HARNESS_RUN_INPUTS_H

#include "plan/plan.h"
#include "worker/turns.h"

typedef struct inputs {
    int descriptor;
    json_t *layout;         /* an entry of shared_arrays.h for each world */
    size_t writable, bytes; /* where the turn board and then the outputs start, and the end */
    turn_board *board;
    char *thumbnail;   /* a PNG in base64, or NULL */
    char *hash;        /* of the worlds */
    char *description; /* such as "512x512" */

    const char *open_rule; /* of an image, or NULL */
} inputs;

/* NULL on failure. */
inputs *inputs_make(const plan_group *group, GError **error);

/* Moves it all to other physical pages, whose luck in the caches is new. No worker may have it. */
bool inputs_move(inputs *made, GError **error);

void inputs_free(inputs *made);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inputs, inputs_free)

#endif
