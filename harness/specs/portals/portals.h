/* What the files of the `portals` adapter share. A prepared world ends with the arrays of a tour.
 */
#ifndef HARNESS_SPECS_PORTALS_H
#define HARNESS_SPECS_PORTALS_H

#include "specs/scene.h"

#include <worldbench/portals_kernel.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(wb_portal_finder, wb_portals_destroy)

static inline const array *tour_of(const bundle *world) {
    return &world->arrays[world->count - TOUR_ARRAYS];
}

static inline const wb_view *view_of(const array *tour, size_t frame) {
    return &((const shot *)tour[TOUR_SHOTS].data)[frame].view;
}

static inline const float *depths_of(const array *tour, size_t frame) {
    return (const float *)tour[TOUR_DEPTHS].data + frame * tour[TOUR_DEPTHS].columns;
}

/* An answer's arrays: the ids, with a row for each frame; the crossings; and where each frame's
 * end. */
enum { PORTAL_IDS, PORTAL_CROSSINGS, PORTAL_CROSSING_ENDS };

/* Some pixel of the smallest tile with this corner crosses the portal. */
typedef struct crossing {
    uint32_t x, y, portal, exit;
} crossing;

typedef struct crossings {
    const crossing *first, *end;
} crossings;

/* checker.c */
wb_status portals_open(const wb_options *options, const array *tour, wb_portal_finder **finder);
bool portals_make_answer(const json_t *values, const bundle *world, bundle *answer, GError **error);
crossings crossings_of(const bundle *answer, size_t frame);
size_t count_crossed_portals(crossings crossed);
bool portals_check_visible(crossings crossed, const wb_view *view, const wb_visible *visible,
                           GError **error);
bool portals_check_lists(crossings crossed, const wb_visible *visible, const wb_portal_buffers *b,
                         GError **error);
bool portals_check_ids(const array *right, const uint32_t *ids, size_t width, GError **error);

/* solve.c */
json_t *portals_solve(const spec_setup *setup, const char *path, GError **error);

#endif
