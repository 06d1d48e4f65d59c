/* Choosing the layers of shapes. */
#include "volumes/layers.h"

/* A section's usual shape should meet from a few cells to so many. */
constexpr double FINER_UP_TO = 12;
constexpr double COARSER_FROM = 64;

/* A query looks in every layer, so a shape goes to another layer than the rest only if it would
 * cost this much. */
constexpr double MOST_STREAMED_CELLS = 1 << 10;
constexpr double MOST_BUILT_CELLS = 1 << 16;

/* Cells stay well within the range of float32. */
constexpr float SMALLEST_CELL = 1e-25F;

/* The geometric mean of each side, which a few vast shapes hardly move. */
static void find_usual_sides(const wb_scene *scene, double *sides) {
    for (int axis = 0; axis < 3; axis++) {
        double sum = 0;
        for (const wb_shape *s = scene->shapes; s < scene->shapes + scene->count; s++) {
            int exponent;
            const double fraction = frexp((double)s->high[axis] - s->low[axis], &exponent);
            /* A straight line stands for the logarithm, so that every libm agrees. */
            sum += exponent + 2 * (fraction - 1);
        }
        const double mean = sum / scene->count;
        sides[axis] = ldexp(1 + mean - floor(mean), (int)floor(mean));
    }
}

/* How many cells of a layer a shape with these sides meets, on average. Infinite where the cells
 * are too small to use. */
static double cells_met(const double *sides, const wb_cell_size *base, int layer) {
    const wb_cell_size cell = wb_layer_size(base, layer);
    double count = 1;
    for (int axis = 0; axis < 3; axis++)
        count *= cell.size[axis] > SMALLEST_CELL ? sides[axis] * cell.scale[axis] + 1 : INFINITY;
    return count;
}

wb_layering wb_layering_to_stream(const wb_scene *scene, const wb_cell_size *base) {
    int home = WB_BASE_LAYER;
    if (scene->count && scene->options->cell_size == 0) {
        double sides[3];
        find_usual_sides(scene, sides);
        while (home > 0 && cells_met(sides, base, home - 1) <= FINER_UP_TO)
            home--;
        while (home < WB_LAYERS - 1 && cells_met(sides, base, home) > COARSER_FROM)
            home++;
    }
    return (wb_layering){home, MOST_STREAMED_CELLS};
}

/* Unless the size of the cells is given, it is chosen to suit all the shapes. */
wb_layering wb_layering_to_build(const wb_scene *scene) {
    return scene->options->cell_size > 0 ? (wb_layering){WB_BASE_LAYER, MOST_BUILT_CELLS}
                                         : WB_BASE_ONLY;
}

static bool is_within(wb_cell_range range, int32_t reach) {
    for (int axis = 0; axis < 3; axis++)
        if (range.low[axis] < -reach || range.low[axis] > reach || range.high[axis] < -reach ||
            range.high[axis] > reach)
            return false;
    return true;
}

wb_cell_range wb_layered_cells_of(const wb_layering *layering, const wb_cell_size *base,
                                  const wb_shape *shape) {
    for (int layer = layering->home; layer < WB_LAYERS; layer++) {
        const wb_cell_size size = layer == WB_BASE_LAYER ? *base : wb_layer_size(base, layer);
        wb_cell_range range = wb_cells_of(&size, shape->low, shape->high);
        if (wb_count_cells(range) <= layering->most_cells &&
            is_within(range, (layer == WB_BASE_LAYER ? WB_FAR_CELL : WB_LAYER_REACH) / 2)) {
            range.low[0] += wb_layer_shift(layer);
            range.high[0] += wb_layer_shift(layer);
            return range;
        }
    }
    /* No layer will do, and the lists refuse this. */
    return wb_cells_of(base, shape->low, shape->high);
}
