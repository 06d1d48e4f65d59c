/* The spec `volumes`: which convex volume holds a point.
 *
 * Each plane is scaled to a normal of length 1, in which any part under 2^-30 becomes 0, and is
 * then rounded to float32. A point is inside it if, in float32 and without fused operations,
 *
 *     (normal.x * point.x + normal.y * point.y) + normal.z * point.z < offset
 *
 * or if the two are equal and the first part of the normal that is not 0 is negative. So a box has
 * its low sides and not its high ones, and a point on a wall that two volumes share is in just one.
 * A volume holds what is inside all its planes. Where several do, the highest priority wins, and
 * then the lowest id. Every kernel gives exactly this answer. A point that is not finite is
 * outside. */
#ifndef WORLDBENCH_VOLUMES_H
#define WORLDBENCH_VOLUMES_H

#include <worldbench/geometry.h>

WB_BEGIN_API

/* The most planes in a build or a section. */
#define WB_MAX_VOLUME_PLANES (UINT32_C(1) << 26)

#define WB_OUTSIDE 0

typedef struct wb_vec3 {
    float x, y, z;
} wb_vec3;

/* Whether each coordinate is under 1e15 in size, and so not NaN. */
static inline bool wb_is_within_reach(wb_vec3 v) {
    return (fabsf(v.x) < 1e15F) & (fabsf(v.y) < 1e15F) & (fabsf(v.z) < 1e15F);
}

static inline wb_point3 wb_widen(wb_vec3 v) {
    const wb_point3 wide = {v.x, v.y, v.z};
    return wide;
}

/* The last three only affect speed, and only of kernels with cells. */
typedef struct wb_volumes_options {
    wb_options common;
    uint32_t cells_per_step; /* default 32 */
    float cell_size;         /* rounded down to a power of 2; by default, 0, it suits the volumes */
    wb_box bounds;           /* where sections will come; by default all zeros, for unknown */
    uint32_t room_for;       /* so many volumes, so that no step must move the buffers; default 0 */
} wb_volumes_options;

typedef struct wb_volume_index wb_volume_index;

wb_volumes_options wb_volumes_default_options(void);

/* `options` may be NULL for the defaults. On failure *index is NULL. It is empty at first. */
wb_status wb_volumes_create(const wb_volumes_options *options, wb_volume_index **index);

/* Accepts NULL. Destroy its sections first. */
void wb_volumes_destroy(wb_volume_index *index);

/* Replaces the volumes, which get ids from 1. `priorities` has one for each, or is NULL for all 0.
 * An empty or flat volume holds nothing. One that reaches past 1e15 once rounded is WB_UNBOUNDED,
 * and a plane that is not finite or has no normal is WB_NOT_FINITE. After those, or
 * WB_OUT_OF_MEMORY, the index is empty. While it has sections, this is WB_INVALID_ARGUMENT. */
wb_status wb_volumes_build(wb_volume_index *index, const wb_volumes *volumes,
                           const int32_t *priorities);

/* Each gives ids, or WB_OUTSIDE. Any number of threads may call them while nothing changes the
 * index. */
wb_status wb_volumes_find(const wb_volume_index *index, const wb_vec3 *points, size_t count,
                          uint32_t *ids);
uint32_t wb_volumes_find_one(const wb_volume_index *index, wb_vec3 point);

/* Streaming, in `auto` and `grid-bsp`; with other kernels it is WB_UNSUPPORTED. A section is some
 * further volumes, with their cells worked out ahead. */
typedef struct wb_section wb_section;

/* The slow part. Its volumes get ids from `first_id`, which must be from 1 and stay under 2^31.
 * Unless a build or `cell_size` has done so, the first section with volumes sets the size of the
 * cells. After that, this may run on another thread beside any call but a build, if the allocator
 * allows.
 *
 * Volumes that are far too large or too small for those cells go into *layers*: grids of other
 * sizes. So none takes over 1,024 cells, in whatever order they come. A query looks in each layer
 * that is in use. A section of over 2^26 cells is WB_TOO_LARGE. */
wb_status wb_section_create(wb_volume_index *index, const wb_volumes *volumes,
                            const int32_t *priorities, uint32_t first_id, wb_section **section);

/* Accepts NULL. One that is still in the index, wholly or partly, must be removed and stepped out
 * first; else this is WB_INVALID_ARGUMENT, and it is kept. */
wb_status wb_section_destroy(wb_section *section);

/* Each only asks for the change, and may turn round one that is under way. */
void wb_section_add(wb_section *section);
void wb_section_remove(wb_section *section);

/* Changes up to `cells_per_step` cells, for the sections in the order asked. Only cells that
 * sections share are rebuilt. Meanwhile each cell of each layer answers as before or as after. Once
 * *is_done, all answers are those of a fresh build. After WB_OUT_OF_MEMORY it can be called again.
 */
wb_status wb_volumes_step(wb_volume_index *index, bool *is_done);

/* The buffers of `auto` and `grid-bsp`, which have no pointers, so that a shader can read them.
 *
 * 1. A point's cell is floor(point / cell_size) on each axis, exactly.
 * 2. With c = cell - origin, if c is within `extent`, its link is
 *    dense[(c.z * extent.y + c.y) * extent.x + c.x].
 * 3. Else, if there are slots, start at slot wb_cell_hash(cell) >> slot_shift and go upwards,
 * wrapping round, to the first with this cell or with link 0. Without slots the link is 0.
 * 4. While the link has WB_NODE_BIT, the rest of it is the place of a node among the quads. Take
 * the header's expression with the normal at quads[node.normal]. The next link is `below` if it is
 * under the node's offset, else `above`.
 * 5. The link is now the id. If the last node had it both below and above, that node's offset holds
 * the bits of the volume's priority. Otherwise the priority is 0.
 * 6. For each bit k of `layers`, do the same with cells 8^(k - WB_BASE_LAYER) times the size. If
 * the cell's x is under WB_LAYER_REACH in size, add WB_LAYER_SHIFT(k) to it and go to step 3. Of
 * all the volumes found, the highest priority wins, and then the lowest id. */
#define WB_NODE_BIT (UINT32_C(1) << 31)
#define WB_BASE_LAYER 16
#define WB_LAYER_REACH (INT32_C(1) << 24)
#define WB_LAYER_SHIFT(k) ((2 * (k) + 65) * WB_LAYER_REACH)

typedef struct wb_node {
    float offset;
    uint32_t normal, below, above;
} wb_node;

typedef union wb_quad {
    wb_node node;
    float normal[4];
} wb_quad;

typedef struct wb_slot {
    int32_t cell[3];
    uint32_t link;
} wb_slot;

typedef struct wb_volume_buffers {
    float cell_size[3];
    int32_t origin[3];
    uint32_t extent[3];
    uint32_t slot_count, slot_shift, quad_count;
    const uint32_t *dense;
    const wb_slot *slots;
    const wb_quad *quads;
    uint32_t layers;
} wb_volume_buffers;

/* In unsigned 32-bit arithmetic. */
#define WB_CELL_SUM(x, y, z) ((x) * 0x9E3779B1U + (y) * 0x85EBCA77U + (z) * 0xC2B2AE3DU)
#define WB_CELL_HASH(x, y, z) ((WB_CELL_SUM(x, y, z) ^ WB_CELL_SUM(x, y, z) >> 15) * 0x2C1B3C6DU)

static inline uint32_t wb_cell_hash(const int32_t *cell) {
    return WB_CELL_HASH((uint32_t)cell[0], (uint32_t)cell[1], (uint32_t)cell[2]);
}

/* They last until the index changes. The second call is for a reader that leaves out step 6, and is
 * WB_UNSUPPORTED while there are layers. */
wb_status wb_volumes_layered_buffers(const wb_volume_index *index, wb_volume_buffers *buffers);
wb_status wb_volumes_buffers(const wb_volume_index *index, wb_volume_buffers *buffers);

WB_END_API

#endif
