/* Boards of a bubble shooter: each cell holds a bubble by chance, of any of the colours. */
#include "boards.h"
#include "generators/generator.h"

static bool generate(const json_t *params, bundle *world, GError **error) {
    const uint64_t count = (uint64_t)json_integer_at(params, "count");
    const array *cells = grid_add(world, (uint64_t)json_integer_at(params, "width"),
                                  (uint64_t)json_integer_at(params, "height") * count, error);
    if (!cells)
        return false;
    random_stream stream = random_from(params);
    const uint64_t chance = chance_from(params, "fill");
    const size_t colours = (size_t)json_integer_at(params, "colours");
    uint8_t *cell = cells->data;
    for (size_t i = 0; i < array_bytes(cells); i++)
        cell[i] =
            random_happens(&stream, chance) ? (uint8_t)(1 + random_below(&stream, colours)) : 0;
    return boards_from_grid(world, count, error);
}

const world_source board_generator = {
    .name = "board",
    .summary = "hex boards of random bubbles",
    .kind = &boards_kind,
    .params =
        (const param[]){
            {"width", WB_PARAM_INTEGER, "9", "columns", .most = WB_MAX_CELLS},
            {"height", WB_PARAM_INTEGER, "12", "rows", .most = WB_MAX_CELLS},
            SEED_PARAM,
            {"count", WB_PARAM_INTEGER, "1", "boards in a batch", 1, .most = MOST_BOARDS},
            {"colours", WB_PARAM_INTEGER, "5", "colours of bubble", 1, .most = 255},
            {"fill", WB_PARAM_REAL, "0.7", "share of cells with a bubble", .most = 1},
            {0}},
    .seed_matters = true,
    .generate = generate,
};
