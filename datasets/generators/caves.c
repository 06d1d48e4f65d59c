/* Noise, smoothed by a majority vote of each 3x3 block: the usual caves of a roguelike. */
#include "generators/generator.h"

/* `votes` has room for a row and a blocked cell at each end; `above` starts as a blocked row. */
static void smooth(array *cells, uint8_t *restrict votes, uint8_t *restrict above) {
    const size_t width = cells->columns;
    for (size_t y = 0; y < cells->rows; y++) {
        uint8_t *row = grid_row(cells, y);
        const bool last = y + 1 == cells->rows;
        for (size_t x = 0; x < width; x++)
            votes[x + 1] = (uint8_t)(above[x] + row[x] + (last ? 0 : row[x + width]));
        memcpy(above, row, width);
        for (size_t x = 0; x < width; x++)
            row[x] = votes[x] + votes[x + 1] + votes[x + 2] >= 5;
    }
}

static bool generate(const json_t *params, bundle *world, GError **error) {
    array *cells = blocked_grid(params, world, error);
    if (!cells)
        return false;
    fill_with_noise(cells, 1, chance_from(params, "density"), random_from(params));
    for (json_int_t step = json_integer_at(params, "steps"); step > 0; step--) {
        g_autofree uint8_t *votes = g_malloc0(cells->columns + 2);
        g_autofree uint8_t *above = g_malloc0(cells->columns + 1);
        smooth(cells, votes, above);
    }
    return true;
}

const world_source caves_generator = {
    .name = "caves",
    .summary = "noise smoothed into caverns by a cellular automaton",
    .kind = &grid_kind,
    .params = (const param[]){GRID_PARAMS,
                              {"density", WB_PARAM_REAL, "0.5", "share of open cells at first",
                               .most = 1},
                              {"steps", WB_PARAM_INTEGER, "5", "rounds of smoothing", .most = 100},
                              {0}},
    .seed_matters = true,
    .generate = generate,
};
