/* What the files of the spec `volumes` share. */
#ifndef HARNESS_SPECS_VOLUMES_H
#define HARNESS_SPECS_VOLUMES_H

#include "specs/common/scene.h"

#include <worldbench/volumes_kernel.h>

/* The phase `stream` takes every eighth section out, and puts it back. */
constexpr int STREAMED_EVERY = 8;

typedef struct volumes_arrays {
    SCENE_MEMBERS;
    wb_array queries;                      /* a row of three floats for each point */
    wb_array priorities;                   /* only in an edge case */
    wb_array right_ids, right_ids_without; /* the second while the streamed sections are out */
    wb_array ids;
} volumes_arrays;

typedef struct volumes_state {
    wb_volume_index *index;
    size_t batch;
    GPtrArray *sections; /* this and the rest are for `stream` */
    size_t next_change;  /* counts removals, and then additions */
    bool is_done;        /* with the last change */
} volumes_state;

/* adapter.c */
wb_status volumes_build(wb_job *job);
wb_status volumes_query(wb_job *job);
void volumes_destroy(wb_job *job);

/* points.c */
bool volumes_prepare(wb_job *job);

/* checker.c: the last one asks the index about the points itself. */
extern const wb_edge_case volumes_edge_cases[];
bool volumes_answer(wb_job *job);
bool volumes_check_query(wb_job *job);
bool volumes_check_index(wb_job *job, const wb_array *right);

/* stream.c */
wb_status stream_setup(wb_job *job);
wb_status stream_run(wb_job *job);
wb_status stream_step(wb_job *job, size_t index);
bool stream_check(wb_job *job);
void stream_destroy_sections(volumes_state *s);

/* solve.c */
bool volumes_solve(wb_job *job, const char *path);

#endif
