/* From a caller's volumes to a kernel's shapes. */
#ifndef WB_VOLUMES_SHAPES_H
#define WB_VOLUMES_SHAPES_H

#include "core/bits.h"
#include "core/invariants.h"
#include "core/scratch.h"

#include <worldbench/hull.h>
#include <worldbench/volumes_kernel.h>

/* A scene, and the memory that holds it. All zeros is empty. */
typedef struct wb_shapes {
    wb_context memory;
    wb_hull *hull;
    wb_scene scene;
} wb_shapes;

wb_status wb_shapes_make(wb_shapes *all, const wb_volumes_options *options,
                         const wb_volumes *volumes, const int32_t *priorities, uint32_t first_id);

/* Frees what only another wb_shapes_make would use. */
void wb_shapes_trim(wb_shapes *all);
void wb_shapes_release(wb_shapes *all);

WB_INLINE bool wb_is_along_an_axis(wb_vec3 n) {
    return (n.x != 0) + (n.y != 0) + (n.z != 0) == 1;
}

WB_INLINE bool wb_outranks(const wb_shape *a, const wb_shape *b) {
    return a->priority != b->priority ? a->priority > b->priority : a->id < b->id;
}

#endif
