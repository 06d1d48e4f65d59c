/* The world kind `solids`: convex volumes as planes and the ends of each one's planes. A world may
 * go on to hold them as points and ends too, or else to hold its portals. */
#ifndef DATASETS_SOLIDS_H
#define DATASETS_SOLIDS_H

#include "support/files.h"
#include "world.h"

#include <worldbench/hull.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(wb_hull, wb_hull_destroy)

extern const world_kind solids_kind;
extern const world_source quake_reader;

enum { SOLIDS_PLANES, SOLIDS_PLANE_ENDS, SOLIDS_POINTS, SOLIDS_POINT_ENDS, SOLIDS_ARRAYS };

constexpr int SOLIDS_PORTALS = SOLIDS_POINTS;

static inline wb_volumes volumes_view(const bundle *world) {
    const array *ends = &world->arrays[SOLIDS_PLANE_ENDS];
    return (wb_volumes){world->arrays[SOLIDS_PLANES].data, ends->data, ends->rows};
}

/* Adds a volume to lists of wb_plane and of their ends. */
void solids_append_box(GArray *planes, GArray *ends, wb_box box);

/* Adds a list of wb_portal, after the planes. */
bool solids_add_portals(bundle *world, GArray *portals, GError **error);

typedef struct meshes {
    const wb_solid *solids;
    size_t count;
    size_t longest_side; /* of a picture, in pixels */
} meshes;

/* writers/brushes.c: a file_writer for a wb_volumes. */
bool write_brushes(FILE *file, const void *content, GError **error);

/* writers/meshes.c: each is a file_writer for `meshes`. */
bool write_obj(FILE *file, const void *content, GError **error);
bool write_meshes_png(FILE *file, const void *content, GError **error);

static inline file_writer *mesh_writer_for(const char *path, GError **error) {
    static const file_format formats[] = {{".obj", write_obj}, {".png", write_meshes_png}, {0}};
    return file_writer_for(path, formats, "solids are", error);
}

#endif
