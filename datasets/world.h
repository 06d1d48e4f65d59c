/* Worlds: what kinds there are, and where one comes from. */
#ifndef DATASETS_WORLD_H
#define DATASETS_WORLD_H

#include "bundle.h"
#include "support/params.h"

#include <stdio.h>

/* What the arrays of a world mean. A plug-in's own kind has only its names and `describe`. */
typedef struct world_kind {
    const char *name, *title;               /* such as "units" and "list of units" */
    const char *const *arrays;              /* their names, in order; ends with NULL */
    char *(*describe)(const bundle *world); /* such as "512x512" */
    bool (*save)(const bundle *world, const char *path, GError **error);
    /* A PNG about 200 by 100 pixels. False if there is nothing to draw. */
    bool (*write_thumbnail)(FILE *file, const bundle *world);
    /* The least size of a generated one. May fail if it is past a limit. */
    bool (*measure)(const json_t *params, double *bytes, GError **error);

    /* For cutting a world down: a format that reads back, its length along axis 0 or 1, and a part
     * of it. */
    const char *extension;
    size_t (*extent)(const bundle *world, int axis);
    bool (*crop)(const bundle *world, int axis, size_t first, size_t count, bundle *part);
} world_kind;

/* A generator or a reader: exactly one of the two functions is set. */
typedef struct world_source {
    const char *name; /* of a reader: its extension, with the dot */
    const char *summary;
    const world_kind *kind;
    const param *params;
    bool seed_matters;
    bool (*generate)(const json_t *params, bundle *world, GError **error);
    bool (*read)(const char *path, const json_t *params, bundle *world, GError **error);
    /* Whether a file with the reader's extension looks like its own. NULL if any does. */
    bool (*claims)(const char *path);
    /* Parameters that a file sets, given the reader's own, or NULL. A spec's are as a user would
     * type them, and the names of any others start with `map_`. May be NULL. */
    json_t *(*implies)(const char *path, const json_t *params);
    const wb_generator *module; /* for a plug-in's generator, which has neither function */
} world_source;

/* Ends with NULL. */
const world_source *const *world_sources(void);

/* It must last as long as the program. */
void world_source_add(const world_source *source);

/* The built-in kind of this name, or NULL. */
const world_kind *world_kind_named(const char *name);

/* The generator of this name, or else NULL. */
const world_source *world_generator_named(const char *name);

/* A reader for this path's extension that claims the file, or else NULL. `wanted` is NULL, or the
 * names of kinds to prefer, with spaces between. */
const world_source *world_reader_for(const char *path, const char *wanted);

bool has_world_extension(const char *path);

/* The reader of a kind's own extension. */
const world_source *world_reader_of(const world_kind *kind);

/* Either, for what a user typed. A file must exist. A reader of a wanted kind is taken whatever the
 * file looks like. */
const world_source *world_source_for(const char *name_or_path, const char *wanted, GError **error);

/* `params` holds every parameter of the source. The bundle is empty but for its guard. Clear it
 * even after a failure. */
bool world_make(const world_source *source, const char *path, const json_t *params, bundle *world,
                GError **error);

#endif
