/* The cells of an endless grid, and a map from them to links: dense within a window, and hashed
 * outside. The size of a cell is a power of two, so its sides are exact. */
#ifndef WB_VOLUMES_CELLS_H
#define WB_VOLUMES_CELLS_H

#include "volumes/shapes.h"

/* No shape reaches this cell, where points further out are taken to be. */
constexpr int32_t WB_FAR_CELL = INT32_C(1) << 30;

typedef struct wb_cell_size {
    float size[3], scale[3];
} wb_cell_size;

/* A box of cells. Both ends are included. */
typedef struct wb_cell_range {
    int32_t low[3], high[3];
} wb_cell_range;

/* A map from cells to links. All zeros is ready for wb_map_reset. A link of 0 is none. */
typedef struct wb_cell_map {
    int32_t origin[3];
    uint32_t extent[3];
    uint32_t dense_count; /* one more follows, which stays 0 */
    uint32_t slot_count, slot_shift, slots_used;
    uint32_t *dense;
    wb_slot *slots;
    wb_context memory;
} wb_cell_map;

/* The size of cell that the options give, or else one that suits the scene's shapes. */
wb_cell_size wb_layout_for(const wb_scene *scene);

/* Empties it. The window is the range if that has at most `most_dense` cells, and else nothing. */
bool wb_map_reset(wb_cell_map *map, wb_allocator allocator, wb_cell_range range, double most_dense);

/* Makes room for so many hashed cells. */
bool wb_map_reserve(wb_cell_map *map, size_t cells);
bool wb_map_set_hashed(wb_cell_map *map, const int32_t *cell, uint32_t link);

WB_INLINE int32_t wb_cell_along(const wb_cell_size *layout, int axis, float value) {
    const float scaled = value * layout->scale[axis];
    const int32_t cell = fabsf(scaled) < (float)WB_FAR_CELL ? (int32_t)scaled : WB_FAR_CELL;
    return cell - (value < (float)cell * layout->size[axis]);
}

WB_INLINE wb_cell_range wb_cells_of(const wb_cell_size *layout, const float *low,
                                    const float *high) {
    wb_cell_range range;
    for (int axis = 0; axis < 3; axis++) {
        range.low[axis] = wb_cell_along(layout, axis, low[axis]);
        range.high[axis] = -1 - wb_cell_along(layout, axis, -high[axis]);
    }
    return range;
}

WB_INLINE double wb_count_cells(wb_cell_range r) {
    double count = 1;
    for (int axis = 0; axis < 3; axis++)
        count *= WB_MAX(0, (double)r.high[axis] - r.low[axis] + 1);
    return count;
}

WB_INLINE wb_cell_range wb_range_with(wb_cell_range range, wb_cell_range other) {
    for (int axis = 0; axis < 3; axis++) {
        range.low[axis] = WB_MIN(range.low[axis], other.low[axis]);
        range.high[axis] = WB_MAX(range.high[axis], other.high[axis]);
    }
    return range;
}

#define WB_EACH_CELL(cell, range)                                                                  \
    for ((cell)[2] = (range).low[2]; (cell)[2] <= (range).high[2]; (cell)[2]++)                    \
        for ((cell)[1] = (range).low[1]; (cell)[1] <= (range).high[1]; (cell)[1]++)                \
            for ((cell)[0] = (range).low[0]; (cell)[0] <= (range).high[0]; (cell)[0]++)

/* Where a cell's link is in the dense window, or NULL if it is outside. */
WB_INLINE uint32_t *wb_map_dense(const wb_cell_map *m, const int32_t *cell) {
    const uint32_t x = (uint32_t)cell[0] - (uint32_t)m->origin[0];
    const uint32_t y = (uint32_t)cell[1] - (uint32_t)m->origin[1];
    const uint32_t z = (uint32_t)cell[2] - (uint32_t)m->origin[2];
    return x < m->extent[0] && y < m->extent[1] && z < m->extent[2]
               ? m->dense + (z * m->extent[1] + y) * m->extent[0] + x
               : nullptr;
}

/* A cell's slot in the hash table, or the empty one where it would go. */
WB_INLINE wb_slot *wb_map_slot(const wb_cell_map *m, const int32_t *cell) {
    WB_ASSERT(m->slots_used < m->slot_count);
    for (uint32_t i = wb_cell_hash(cell) >> m->slot_shift;; i = (i + 1) & (m->slot_count - 1)) {
        wb_slot *slot = &m->slots[i];
        if ((((slot->cell[0] ^ cell[0]) | (slot->cell[1] ^ cell[1]) | (slot->cell[2] ^ cell[2])) ==
             0) |
            !slot->link)
            return slot;
    }
}

WB_INLINE uint32_t wb_map_get(const wb_cell_map *m, const int32_t *cell) {
    const uint32_t *dense = wb_map_dense(m, cell);
    if (dense)
        return *dense;
    return m->slots_used ? wb_map_slot(m, cell)->link : 0;
}

WB_INLINE uint32_t wb_map_at_point(const wb_cell_map *m, const wb_cell_size *layout, wb_vec3 p) {
    return wb_map_get(m, (const int32_t[]){wb_cell_along(layout, 0, p.x),
                                           wb_cell_along(layout, 1, p.y),
                                           wb_cell_along(layout, 2, p.z)});
}

/* False if memory ran out, which it cannot for a cell that has a link already. */
WB_INLINE bool wb_map_set(wb_cell_map *m, const int32_t *cell, uint32_t link) {
    uint32_t *dense = wb_map_dense(m, cell);
    if (dense)
        *dense = link;
    return dense || wb_map_set_hashed(m, cell, link);
}

/* A map's places are its dense cells and then its slots. */
WB_INLINE uint32_t wb_map_places(const wb_cell_map *m) {
    return m->dense_count + m->slot_count;
}

WB_INLINE uint32_t *wb_map_link_at(const wb_cell_map *m, uint32_t place) {
    return place < m->dense_count ? &m->dense[place] : &m->slots[place - m->dense_count].link;
}

void wb_map_cell_at(const wb_cell_map *map, uint32_t place, int32_t *cell);

#endif
