#include "volumes/cells.h"

enum { DENSE, SLOTS, OLD_SLOTS };

/* Finer cells have shallower trees, but more of them. */
constexpr double CELLS_PER_SHAPE = 12;

/* A side of s meets s / size + 1 cells on average. `sums` has the shapes' sums of the product of
 * each subset of their sides. */
static double cells_met(const double *sums, const double *size) {
    double count = 0;
    for (int set = 0; set < 8; set++)
        count += sums[set] /
                 ((set & 1 ? size[0] : 1) * (set & 2 ? size[1] : 1) * (set & 4 ? size[2] : 1));
    return count;
}

/* Chooses the size of the cells. From one cell for all, it halves whichever side costs least for as
 * long as it can. */
static void choose_size(const wb_scene *scene, double *size) {
    double sums[8] = {};
    float reach = 1e-20F;
    for (const wb_shape *s = scene->shapes; s < scene->shapes + scene->count; s++) {
        const double x = (double)s->high[0] - s->low[0];
        const double y = (double)s->high[1] - s->low[1];
        const double z = (double)s->high[2] - s->low[2];
        const double products[] = {1, x, y, x * y, z, x * z, y * z, x * y * z};
        for (int set = 0; set < 8; set++)
            sums[set] += products[set];
        for (int axis = 0; axis < 3; axis++)
            reach = WB_MAX(reach, WB_MAX(-s->low[axis], s->high[axis]));
    }
    size[0] = size[1] = size[2] = 2 / wb_normalizer(reach);
    for (int best = 0; best >= 0;) {
        double least = CELLS_PER_SHAPE * scene->count;
        best = -1;
        for (int axis = 0; axis < 3; axis++) {
            size[axis] /= 2;
            const double count = cells_met(sums, size);
            if (count < least && size[axis] > 0x1p-24 * reach) {
                least = count;
                best = axis;
            }
            size[axis] *= 2;
        }
        if (best >= 0)
            size[best] /= 2;
    }
}

wb_cell_size wb_layout_for(const wb_scene *scene) {
    const float given = scene->options->cell_size;
    double size[3];
    size[0] = size[1] = size[2] = given > 0 ? 1 / wb_normalizer(given) : 1;
    if (given == 0 && scene->count)
        choose_size(scene, size);
    return (wb_cell_size){{(float)size[0], (float)size[1], (float)size[2]},
                          {(float)(1 / size[0]), (float)(1 / size[1]), (float)(1 / size[2])}};
}

bool wb_map_reset(wb_cell_map *m, wb_allocator allocator, wb_cell_range range, double most_dense) {
    *m = (wb_cell_map){.memory = m->memory};
    m->memory.allocator = allocator;
    const double cells = wb_count_cells(range);
    const uint32_t count = cells <= most_dense ? (uint32_t)cells : 0;
    if (!WB_KEEP(&m->memory, DENSE, m->dense, (size_t)count + 1))
        return false;
    memset(m->dense, 0, ((size_t)count + 1) * sizeof *m->dense);
    m->dense_count = count;
    for (int axis = 0; axis < 3 && count; axis++) {
        m->origin[axis] = range.low[axis];
        m->extent[axis] = (uint32_t)(range.high[axis] - range.low[axis]) + 1;
    }
    return true;
}

/* At most half the slots are used. The old ones are kept, so that building again allocates nothing.
 */
bool wb_map_reserve(wb_cell_map *m, size_t cells) {
    if (2 * cells <= m->slot_count)
        return true;
    const unsigned bits = 64 - (unsigned)__builtin_clzll(WB_MAX(2 * cells, 64) - 1);
    wb_slot *old = nullptr;
    if (!WB_KEEP(&m->memory, OLD_SLOTS, old, m->slots_used))
        return false;
    for (uint32_t i = 0, kept = 0; i < m->slot_count; i++)
        if (m->slots[i].link)
            old[kept++] = m->slots[i];
    if (!WB_KEEP(&m->memory, SLOTS, m->slots, (size_t)1 << bits))
        return false;
    m->slot_count = 1U << bits;
    m->slot_shift = 32 - bits;
    memset(m->slots, 0, m->slot_count * sizeof *m->slots);
    for (uint32_t i = 0; i < m->slots_used; i++)
        *wb_map_slot(m, old[i].cell) = old[i];
    return true;
}

/* Moves back each later slot of the run whose search would now stop at the hole. */
static void erase(wb_cell_map *m, uint32_t hole) {
    const uint32_t mask = m->slot_count - 1;
    for (uint32_t i = (hole + 1) & mask; m->slots[i].link; i = (i + 1) & mask) {
        const uint32_t home = wb_cell_hash(m->slots[i].cell) >> m->slot_shift;
        if (((i - home) & mask) >= ((i - hole) & mask)) {
            m->slots[hole] = m->slots[i];
            hole = i;
        }
    }
    m->slots[hole].link = 0;
    m->slots_used--;
}

bool wb_map_set_hashed(wb_cell_map *m, const int32_t *cell, uint32_t link) {
    wb_slot *slot = m->slots_used ? wb_map_slot(m, cell) : nullptr;
    if (slot && slot->link && link) {
        slot->link = link;
    } else if (slot && slot->link) {
        erase(m, (uint32_t)(slot - m->slots));
    } else if (link) {
        if (!wb_map_reserve(m, (size_t)m->slots_used + 1))
            return false;
        *wb_map_slot(m, cell) = (wb_slot){{cell[0], cell[1], cell[2]}, link};
        m->slots_used++;
    }
    return true;
}

void wb_map_cell_at(const wb_cell_map *m, uint32_t place, int32_t *cell) {
    if (place >= m->dense_count) {
        memcpy(cell, m->slots[place - m->dense_count].cell, 3 * sizeof *cell);
        return;
    }
    for (int axis = 0; axis < 3; place /= m->extent[axis++])
        cell[axis] = m->origin[axis] + (int32_t)(place % m->extent[axis]);
}
