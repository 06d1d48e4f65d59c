/* Marches through a grid of candidate lists, a slab of cells at a time along the ray's steepest
 * axis. Each slab's cells are taken with a margin, so that a ray along their sides misses none. */
#include "raycast/march.h"

constexpr int REMEMBERED = 64;

typedef struct line {
    double origin[3], rate[3]; /* in cells */
    double margin;
} line;

/* Narrows the times to those at which the ray is within some cells along an axis. */
static void narrow(const line *l, int axis, int32_t low, int32_t high, double *times) {
    const double to_low = low - l->margin - l->origin[axis];
    const double to_high = high + 1 + l->margin - l->origin[axis];
    if (l->rate[axis] != 0) {
        times[0] = WB_MAX(times[0], (l->rate[axis] > 0 ? to_low : to_high) / l->rate[axis]);
        times[1] = WB_MIN(times[1], (l->rate[axis] > 0 ? to_high : to_low) / l->rate[axis]);
    } else if (to_low > 0 || to_high < 0) {
        times[1] = -1;
    }
}

static int32_t cell_within(double place, int32_t low, int32_t high) {
    return low + (int32_t)WB_MAX(0, WB_MIN(place - low, (double)high - low));
}

static wb_cell_range cells_between(const line *l, const wb_cell_range *all, const double *times) {
    wb_cell_range range;
    for (int axis = 0; axis < 3; axis++) {
        const double a = l->origin[axis] + l->rate[axis] * times[0];
        const double b = l->origin[axis] + l->rate[axis] * times[1];
        range.low[axis] = cell_within(WB_MIN(a, b) - l->margin, all->low[axis], all->high[axis]);
        range.high[axis] = cell_within(WB_MAX(a, b) + l->margin, all->low[axis], all->high[axis]);
    }
    return range;
}

static void try_cells(const wb_lists *lists, wb_cell_range range, uint32_t *tried,
                      const wb_ray *ray, wb_intersection *best) {
    int32_t cell[3];
    WB_EACH_CELL (cell, range) {
        for (uint32_t link = wb_map_get(&lists->map, cell); link;) {
            const uint32_t shape = wb_next_item(lists, &link);
            if (tried[shape % REMEMBERED] != shape)
                wb_intersect_shape(lists->scene.shapes, tried[shape % REMEMBERED] = shape, ray,
                                   best);
        }
    }
}

void wb_march(const wb_lists *lists, const wb_ray *ray, wb_intersection *best) {
    const float *scale = lists->layout.scale;
    line l = {{(double)ray->origin.x * scale[0], (double)ray->origin.y * scale[1],
               (double)ray->origin.z * scale[2]},
              {(double)ray->direction.x * scale[0], (double)ray->direction.y * scale[1],
               (double)ray->direction.z * scale[2]},
              0};
    l.margin = 1e-4 + 1e-12 * (fabs(l.origin[0]) + fabs(l.origin[1]) + fabs(l.origin[2]));
    double times[] = {ray->start, ray->end};
    int steepest = 0;
    for (int axis = 0; axis < 3; axis++) {
        narrow(&l, axis, lists->range.low[axis], lists->range.high[axis], times);
        steepest = fabs(l.rate[axis]) > fabs(l.rate[steepest]) ? axis : steepest;
    }
    if (lists->scene.count == 0 || times[0] > times[1])
        return;
    const wb_cell_range whole = cells_between(&l, &lists->range, times);
    uint32_t tried[REMEMBERED];
    memset(tried, 0xFF, sizeof tried);
    for (int32_t step = 0; step <= whole.high[steepest] - whole.low[steepest]; step++) {
        /* Across a great void, or from very far away, trying them all costs less. */
        if ((uint32_t)step > lists->scene.count || l.margin > 1) {
            for (uint32_t shape = 0; shape < lists->scene.count; shape++)
                wb_intersect_shape(lists->scene.shapes, shape, ray, best);
            return;
        }
        const int32_t slab =
            l.rate[steepest] > 0 ? whole.low[steepest] + step : whole.high[steepest] - step;
        double within[] = {times[0], WB_MIN(times[1], best->t)};
        narrow(&l, steepest, slab, slab, within);
        if (within[0] > best->t)
            return;
        wb_cell_range range = cells_between(&l, &whole, within);
        range.low[steepest] = range.high[steepest] = slab;
        try_cells(lists, range, tried, ray, best);
    }
}

static void cast(const void *state, const wb_ray *rays, size_t count, wb_intersection *nearest) {
    for (size_t i = 0; i < count; i++)
        wb_march(state, &rays[i], &nearest[i]);
}

const wb_kernel wb_raycast_grid = {
    .spec = "raycast",
    .name = "grid",
    .summary = "tries the volumes that are listed in the cells along the ray",
    .threading = WB_THREADED,
    .functions =
        &(const wb_raycast_functions){{sizeof(wb_lists), wb_lists_build, wb_lists_release}, cast},
};
