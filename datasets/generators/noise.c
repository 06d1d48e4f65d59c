/* The random images of the YACCLAB benchmark (Grana, Bolelli, Baraldi and Vezzani, 2016). */
#include "generators/generator.h"

void fill_with_noise(array *cells, size_t grain, uint64_t chance, random_stream stream) {
    const size_t width = cells->columns;
    for (size_t y = 0; y < cells->rows; y++) {
        uint8_t *row = grid_row(cells, y);
        if (y % grain)
            memcpy(row, row - width, width);
        else if (grain == 1)
            for (size_t x = 0; x < width; x++)
                row[x] = random_happens(&stream, chance);
        else
            for (size_t x = 0; x < width; x += grain)
                memset(row + x, random_happens(&stream, chance), MIN(grain, width - x));
    }
}

static bool generate(const json_t *params, bundle *world, GError **error) {
    array *cells = blocked_grid(params, world, error);
    if (cells)
        fill_with_noise(cells, (size_t)json_integer_at(params, "grain"),
                        chance_from(params, "density"), random_from(params));
    return cells != nullptr;
}

const world_source noise_generator = {
    .name = "noise",
    .summary = "square blocks, each open or blocked at random",
    .kind = &grid_kind,
    .params = (const param[]){GRID_PARAMS,
                              {"density", WB_PARAM_REAL, "0.5", "share of open blocks", .most = 1},
                              GRAIN_PARAM,
                              {0}},
    .seed_matters = true,
    .generate = generate,
};
