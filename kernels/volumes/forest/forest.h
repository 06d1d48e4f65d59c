/* The state of `grid-bsp`: a *forest* of BSP trees, one for each cell of a grid, in the buffers
 * that volumes.h describes. find.c explains the kernel. */
#ifndef WB_VOLUMES_FOREST_FOREST_H
#define WB_VOLUMES_FOREST_FOREST_H

#include "volumes/forest/tree.h"
#include "volumes/scene_index.h"

#include <stdatomic.h>

constexpr int WB_SIZE_CLASSES = 64 + 32;

/* The quads of all the trees. A freed block waits, in a list of its size, for another tree. */
typedef struct wb_pool {
    wb_quad *quads;
    uint32_t count;
    uint32_t freed[WB_SIZE_CLASSES];
    wb_context memory;
} wb_pool;

typedef struct wb_forest {
    wb_lists lists; /* of the shapes that were built */
    wb_cell_map roots;
    wb_pool pool;
    wb_bsp_builder builder;
    bool has_layout;
    uint32_t layers;                 /* a bit for each that has cells, but for the base */
    uint32_t layer_cells[WB_LAYERS]; /* how many */
    /* Of all the volumes that have been in since the last build. */
    wb_priorities priorities, layered_priorities;
} wb_forest;

struct wb_volume_index {
    wb_scene_index common;
    wb_volumes_functions kernel;
    atomic_size_t section_count;
    wb_section *resident; /* wholly or partly */
    wb_section *first_waiting, *last_waiting;
};

/* pool.c: inserting copies a tree in, and gives the link to its root there. */
bool wb_pool_reset(wb_pool *pool, wb_allocator allocator, size_t room);
bool wb_pool_insert(wb_pool *pool, const wb_bsp *tree, uint32_t *root);
void wb_pool_remove(wb_pool *pool, uint32_t root);

/* forest.c: the first two are its wb_scene_functions. */
wb_status wb_forest_build(void *state, const wb_scene *scene);
void wb_forest_release(void *state);
wb_status wb_forest_lay_out(wb_forest *forest, const wb_scene *scene, wb_cell_size layout);

/* Replaces a cell's tree. After a failure the cell is as it was. */
bool wb_forest_set(wb_forest *forest, const int32_t *cell, const wb_bsp *tree);

/* The link that a point follows from a node, chosen without a branch. */
WB_INLINE uint32_t wb_forest_step(const wb_forest *f, const wb_node *node, wb_vec3 p) {
    const float *n = f->pool.quads[node->normal].normal;
    const uint32_t is_below = (n[0] * p.x + n[1] * p.y) + n[2] * p.z < node->offset;
    return node->above ^ ((node->above ^ node->below) & -is_below);
}

/* forest.c: looks in the base and in every layer. */
uint32_t wb_forest_find_in_layers(const wb_forest *forest, wb_vec3 point);

WB_INLINE uint32_t wb_forest_find_one(const wb_forest *f, wb_vec3 p) {
    if (f->layers)
        return wb_forest_find_in_layers(f, p);
    uint32_t link = wb_map_at_point(&f->roots, &f->lists.layout, p);
    while (link & WB_NODE_BIT)
        link = wb_forest_step(f, &f->pool.quads[link & ~WB_NODE_BIT].node, p);
    return link;
}

/* find.c */
#define WB_DECLARE_FOREST_FIND                                                                     \
    void WB_PER_ISA(wb_forest_find)(const void *forest, const wb_vec3 *points, size_t count,       \
                                    uint32_t *ids)

#endif
