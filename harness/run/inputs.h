/* The worlds of a group and their reference answers: made once, and shared with every worker
 * through a file in memory. */
#ifndef HARNESS_RUN_INPUTS_H
#define HARNESS_RUN_INPUTS_H

#include "run/plan.h"

typedef struct inputs {
    int descriptor;
    json_t *layout;        /* for each world, where its arrays and its answer's lie */
    char *thumbnail;       /* a PNG in base64, or NULL */
    char *hash;            /* of the worlds */
    char *description;     /* such as "512x512" */
    char *checked;         /* what stood in for the reference, or NULL */
    const char *open_rule; /* of an image, or NULL */
} inputs;

/* NULL on failure. */
inputs *inputs_make(const plan_group *group, GError **error);
void inputs_free(inputs *made);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inputs, inputs_free)

/* In a worker: a bundle that points into the mapped file, for the "world" or the "answer" of one
 * entry of the layout. Not for bundle_clear. */
bundle inputs_view(const json_t *entry, const char *part, const char *file);

#endif
