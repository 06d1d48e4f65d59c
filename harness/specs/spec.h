/* An adapter: all that the harness knows about a spec. */
#ifndef HARNESS_SPECS_SPEC_H
#define HARNESS_SPECS_SPEC_H

#include "world.h"

#include <worldbench/kernel.h>

typedef struct spec_setup {
    wb_options options; /* with the kernel's descriptor and the threads */
    const json_t *params;
    const bundle *worlds;  /* of one shape; timed calls take them in turn */
    const bundle *answers; /* for sizing buffers; NULL in `solve` */
    size_t world_count;
    /* Memory for inputs and outputs, for free(). In a worker the pinned threads have touched it. */
    void *(*allocate)(size_t bytes, const wb_options *options, GError **error);
} spec_setup;

/* Only `run` is timed. `world` is an index into the setup's worlds. */
typedef struct spec_phase {
    const char *name;
    const char *unit; /* of the items, in the plural */
    size_t (*items)(const void *session);
    size_t (*data_bytes)(const void *session);  /* of the input and output of one call */
    void (*reset)(void *session, size_t world); /* before every run; may be NULL */
    wb_status (*run)(void *session, size_t world);
    /* Before a run that is checked: makes sure that output left unwritten cannot pass. */
    void (*poison)(void *session);
    /* Fails with where the last run first differs from the answer. */
    bool (*check)(void *session, const bundle *answer, GError **error);

    /* The rest may be NULL. */
    /* Cuts a call down to the prefix of its work that this kernel does within about `seconds`, and
     * returns the share that is left. */
    double (*shorten)(void *session, double seconds);
    /* Further metrics, from calls of its own. */
    json_t *(*measure)(void *session, double seconds);
} spec_phase;

typedef struct spec {
    const char *name;
    const char *summary;
    const world_kind *world_kinds[2]; /* that it takes; the second may be NULL */
    const char *default_world;
    const param *params;
    const spec_phase *phases; /* ends with one that has no name */
    bool one_world;           /* its work is varied enough without the worlds of further seeds */
    const char *one_in_solve; /* a count that `solve` takes as 1 unless it is given, or NULL */

    /* The least that a call's further input and its output take, beside a world of this size. */
    double (*least_bytes)(const json_t *params, double world_bytes);

    /* Whether the kernel does the phase at all. NULL if every kernel does every phase. */
    bool (*has_phase)(const wb_kernel *kernel, const char *phase);
    /* The mode that the kernel lacks for these parameters, or NULL. May be NULL. */
    const char *(*missing_mode)(const wb_kernel *kernel, const json_t *params);
    /* Adds to a world whatever else a call is given, such as edits or queries. May be NULL. */
    bool (*prepare)(const json_t *params, const world_kind *kind, bundle *world, GError **error);
    /* The reference's answer. Fails if the world and the parameters do not go together. */
    bool (*make_answer)(const json_t *params, const bundle *world, bundle *answer, GError **error);
    /* What stood in for the reference, or NULL if it gave the whole answer. May be NULL. */
    char *(*how_checked)(const bundle *answer);

    /* A session holds the caller's side: buffers, and the worlds in the form that is asked for. */
    void *(*open)(const spec_setup *setup, GError **error);
    /* Why the kernel is not even tried on these worlds, or NULL. May be NULL. */
    const char *(*declines)(const void *session);
    /* Makes the kernel's object. Memory touched from here on counts as the kernel's. */
    wb_status (*create)(void *session);
    void (*close)(void *session);

    /* Solves the first world, saves the answer unless `path` is NULL, and returns a summary. */
    json_t *(*solve)(const spec_setup *setup, const char *path, GError **error);
} spec;

/* Ends with NULL. */
extern const spec *const specs[];

const spec *spec_named(const char *name, GError **error);
const spec_phase *spec_phase_named(const spec *s, const char *name);

static inline bool spec_takes(const spec *s, const world_kind *kind) {
    return kind == s->world_kinds[0] || kind == s->world_kinds[1];
}

static inline bool spec_has_phase(const spec *s, const wb_kernel *kernel, const char *phase) {
    return !s->has_phase || s->has_phase(kernel, phase);
}

static inline const char *spec_missing_mode(const spec *s, const wb_kernel *kernel,
                                            const json_t *params) {
    return s->missing_mode ? s->missing_mode(kernel, params) : nullptr;
}

static inline bool spec_prepare(const spec *s, const world_source *source, const json_t *params,
                                bundle *world, GError **error) {
    return !s->prepare || s->prepare(params, source->kind, world, error);
}

/* Makes a world and prepares it for the spec. Clear the bundle even after a failure. */
bool spec_make_world(const spec *s, const world_source *source, const char *path,
                     const json_t *params, bundle *world, GError **error);

#endif
