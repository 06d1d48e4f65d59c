/* The world kind `plans`: the points of simple polygons, and the ends of each one's points. */
#ifndef DATASETS_PLANS_H
#define DATASETS_PLANS_H

#include "support/files.h"
#include "world.h"

#include <worldbench/decompose.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(wb_decomposer, wb_decompose_destroy)

extern const world_kind plans_kind;

enum { PLANS_POINTS, PLANS_ENDS, PLANS_ARRAYS };

static inline wb_plans plans_view(const bundle *world) {
    return (wb_plans){world->arrays[PLANS_POINTS].data, world->arrays[PLANS_ENDS].data,
                      world->arrays[PLANS_ENDS].rows};
}

typedef struct plans_picture {
    wb_plans plans;
    const wb_pieces *pieces; /* NULL to draw only the outlines */
    size_t longest_side;     /* in pixels */
} plans_picture;

/* writers/pieces.c: a file_writer for a plans_picture. */
bool write_plans_png(FILE *file, const void *content, GError **error);

#endif
