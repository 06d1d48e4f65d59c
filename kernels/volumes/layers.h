/* Layers are further grids, for shapes that are far too large or too small for the cells of the
 * base grid. Each layer's cells are 8 times the size of the last's. They are kept in the same map
 * as the base's, moved along x to where no cell of the base can be:
 *
 *     -2^30 ......... 2^30 | layer 0 | layer 1 | ... | layer 31 | 2^31
 *          the base          2^25 cells each
 *
 * So lists, trees and steps treat all cells alike, and only a query must look in each layer. */
#ifndef WB_VOLUMES_LAYERS_H
#define WB_VOLUMES_LAYERS_H

#include "volumes/cells.h"

#include <stdlib.h>

constexpr int WB_LAYERS = 32;

/* Which layers the shapes of a scene go to. */
typedef struct wb_layering {
    int home;          /* the layer of a usual shape */
    double most_cells; /* a shape that would take more goes to a coarser layer */
} wb_layering;

constexpr wb_layering WB_BASE_ONLY = {WB_BASE_LAYER, __builtin_inf()};

/* layers.c: for a section, and for a build. */
wb_layering wb_layering_to_stream(const wb_scene *scene, const wb_cell_size *base);
wb_layering wb_layering_to_build(const wb_scene *scene);

/* layers.c: a shape's cells, in the first layer from `home` up where it has few enough. */
wb_cell_range wb_layered_cells_of(const wb_layering *layering, const wb_cell_size *base,
                                  const wb_shape *shape);

WB_INLINE wb_cell_size wb_layer_size(const wb_cell_size *base, int layer) {
    WB_ASSERT(layer >= 0 && layer < WB_LAYERS);
    const float factor = (float)(UINT64_C(1) << 3 * abs(layer - WB_BASE_LAYER));
    const float growth = layer < WB_BASE_LAYER ? 1 / factor : factor;
    wb_cell_size size;
    for (int axis = 0; axis < 3; axis++) {
        size.size[axis] = base->size[axis] * growth;
        size.scale[axis] = base->scale[axis] / growth;
    }
    return size;
}

/* What is added to the x of a layer's cells. */
WB_INLINE int32_t wb_layer_shift(int layer) {
    return layer == WB_BASE_LAYER ? 0 : WB_LAYER_SHIFT(layer);
}

WB_INLINE int wb_layer_of(const int32_t *cell) {
    return cell[0] > WB_FAR_CELL ? (cell[0] - WB_FAR_CELL) / (2 * WB_LAYER_REACH) : WB_BASE_LAYER;
}

#endif
