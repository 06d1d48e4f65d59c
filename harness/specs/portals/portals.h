/* What the files of the spec `portals` share. */
#ifndef HARNESS_SPECS_PORTALS_H
#define HARNESS_SPECS_PORTALS_H

#include "specs/common/scene.h"

#include <worldbench/portals_kernel.h>

typedef struct portals_arrays {
    SCENE_MEMBERS;
    wb_array portals, shots;
    wb_array depths; /* a row for each frame; in some edge cases, shaped as the ids are */
    wb_array right_ids, crossings, crossing_ends; /* the ends are those of the frames */
    wb_array ids;                                 /* the frames, one below another */
} portals_arrays;

/* A portal that some pixel crosses in the smallest tile with this upper left corner. */
typedef struct crossing {
    uint32_t x, y, portal, exit;
} crossing;

/* `bin` and `resolve` go on from an earlier step, so each frame has a finder of its own. */
typedef struct portals_frame {
    wb_portal_finder *finder;
    wb_visible visible;
    wb_portal_buffers buffers;
} portals_frame;

typedef struct portals_state {
    portals_frame *frames;
    size_t frame_count;
} portals_state;

static inline shot *shot_of(const portals_arrays *a, size_t frame) {
    return wb_row(&a->shots, frame);
}

static inline wb_portal_images images_of(const portals_arrays *a, size_t frame) {
    const wb_view *view = &shot_of(a, frame)->view;
    const bool is_flat = a->depths.rows == a->shots.rows;
    return (wb_portal_images){wb_row(&a->depths, is_flat ? frame : frame * view->height),
                              a->ids.data ? wb_row(&a->ids, frame * view->height) : nullptr,
                              is_flat ? view->width : a->depths.stride, a->ids.stride};
}

extern const wb_edge_case portals_edge_cases[];
bool portals_answer(wb_job *job);
bool portals_solve(wb_job *job, const char *path);

/* checker.c: the lists are each frame's `visible` and `buffers`. */
bool portals_check_ids(wb_job *job);
bool portals_check_lists(wb_job *job);
void portals_measure_walk(wb_job *job);
void portals_measure_bin(wb_job *job);

#endif
