/* A tour of some volumes: their portals, a camera's path, and the depths that it sees. */
#ifndef DATASETS_TOURS_TOUR_H
#define DATASETS_TOURS_TOUR_H

#include "generators/generator.h"
#include "solids.h"

#include <worldbench/portals.h>
#include <worldbench/raycast.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(wb_volume_index, wb_volumes_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(wb_raycaster, wb_raycast_destroy)

/* clang-format off */
#define CAMERA_PARAM(usual)                                                                        \
    {"camera", WB_PARAM_CHOICE, usual, "walks through the doors, circles, or is the sun's orthographic view", \
     .choices = WB_CHOICES("inside", "outside", "sun")}
#define TOUR_PARAMS                                                                                \
    {"portals", WB_PARAM_INTEGER, "0", "the most that are cut as doors and windows; 0 is no limit",   \
     .most = WB_MAX_PORTALS},                                                                      \
    CAMERA_PARAM("inside"),                                                                        \
    {"frames", WB_PARAM_INTEGER, "4", "along the camera's path", 1, .most = 4096},                    \
    {"columns", WB_PARAM_INTEGER, "1920", "of a frame", 1, .most = WB_MAX_VIEW_SIDE},                 \
    {"rows", WB_PARAM_INTEGER, "1080", "of a frame", 1, .most = WB_MAX_VIEW_SIDE}
/* clang-format on */

/* The arrays of a tour. The depths have a row for each frame. */
enum { TOUR_PORTALS, TOUR_SHOTS, TOUR_DEPTHS, TOUR_ARRAYS };

/* The camera in one frame. */
typedef struct shot {
    wb_view view;
    wb_point3 origin; /* of the middle ray */
} shot;

typedef struct pixel_ray {
    wb_point3 origin, direction; /* a unit of t is a unit ahead */
} pixel_ray;

static inline bool is_perspective(const wb_view *view) {
    return wb_size_of(wb_view_row(view, 3)) > 0;
}

/* The ray through the middle of a pixel. */
pixel_ray pixel_ray_of(const shot *s, uint32_t x, uint32_t y);

static inline double tour_pixels(const json_t *values) {
    return json_number_at(values, "frames") * json_number_at(values, "columns") *
           json_number_at(values, "rows");
}

/* `tour` is empty, or holds the portals already. */
bool tour_make(const json_t *values, wb_volumes volumes, bundle *tour, GError **error);

/* Turns perspective views and their depths from 1 / distance to OpenGL's usual ones, which rise
 * from -1 at a distance of 0.1 to 1 at 1000. Do it last: the rest of this folder takes the first
 * kind. */
void tour_use_opengl_depth(bundle *tour);

/* What each pixel shows, from just in front of it. The sky is a point that is not finite. */
void tour_points(const bundle *tour, wb_vec3 *points);

/* Add to an array of wb_portal. It must clear its elements, since their padding is hashed. */
void portal_append(GArray *portals, const wb_portal *portal);
void portal_append_both_ways(GArray *portals, const wb_portal *portal);

/* Rounded to float32. */
static inline wb_vec3 narrowed(wb_point3 p) {
    return (wb_vec3){(float)p.x, (float)p.y, (float)p.z};
}

/* The rest is for the files of this folder. */

/* The volumes that are toured, with their portals and indexes. */
typedef struct level {
    wb_volumes volumes;
    const wb_solid *solids;
    wb_volume_index *index;
    wb_raycaster *caster;
    const wb_portal *portals;
    size_t portal_count;
    /* By volume id, and then by portal: the next in a list of those that lead out of the volume, or
     * into it from outdoors. */
    uint32_t *first_portal, *next_portal;
} level;

constexpr uint32_t NO_PORTAL = UINT32_MAX;

/* openings.c */
GArray *cut_openings(const level *l, size_t most, random_stream stream);

/* camera.c */
void plan_shots(const level *l, const json_t *values, shot *shots, size_t count);

/* depths.c */
void cast_depths(const level *l, const shot *s, float *depths);

#endif
