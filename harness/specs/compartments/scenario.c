/* From parameters and a grid to what is built, edited and asked. */
#include "generators/generator.h"
#include "specs/adjacency.h"
#include "specs/compartments/compartments.h"
#include "support/table.h"
#include "traces/trace.h"

constexpr int QUERIED_PAIRS = 1 << 16;
constexpr int TRIES_FOR_AN_OPEN_TILE = 16;

/* What a prepared world has after its cells. */
enum { CHANGES = 1, STEP_ENDS, PAIRS };

const param compartments_params[] = {
    ADJACENCY_PARAMS,
    {"trace", PARAM_CHOICE_OR_PATH, "random", "the edits: a CSV file of op,x,y, or a generator",
     .choices = PARAM_CHOICES(TRACE_NAMES)},
    {"edits", PARAM_INTEGER, "0", "the length of a generated trace; 0 is its usual one",
     .most = TRACE_MOST_STEPS},
    {"queries", PARAM_CHOICE, "batch", "how the phase `query` asks",
     .choices = PARAM_CHOICES("batch", "single")},
    TABLE_PARAMS,
    {0},
};

/* Open tiles, where they are not too rare: that is where a game's units stand. */
static void choose_pairs(const array *cells, array *pairs, random_stream stream) {
    for (wb_cell *tile = pairs->data; tile < (wb_cell *)pairs->data + 2 * pairs->rows; tile++) {
        *tile = (wb_cell){0, 0};
        for (int tries = 0; tries < TRIES_FOR_AN_OPEN_TILE && array_bytes(cells); tries++) {
            tile->x = (uint32_t)random_below(&stream, cells->columns);
            tile->y = (uint32_t)random_below(&stream, cells->rows);
            if (grid_row(cells, tile->y)[tile->x])
                break;
        }
    }
}

bool compartments_prepare(const json_t *params, const world_kind *, bundle *world, GError **error) {
    const array *cells = &world->arrays[GRID_CELLS];
    const char *name = json_text_at(params, "trace");
    random_stream stream = second_random_from(params);
    const bool is_file = param_choice(compartments_params, params, "trace") < 0;
    if (is_file && json_integer_at(params, "edits"))
        return fail(error, "%s: a file is replayed whole; edits is for generated traces", name);
    g_auto(trace) t = {};
    staggered map;
    if (is_file ? !trace_read(&t, name, cells, staggered_from(params, &map) ? &map : nullptr,
                              params, error)
                : !trace_generate(&t, name, world, (size_t)json_integer_at(params, "edits"),
                                  random_next(&stream), error))
        return false;
    bundle_truncate(world, CHANGES);
    if (!bundle_add_copy(world, t.changes, error) || !bundle_add_copy(world, t.step_ends, error) ||
        !bundle_add(world, QUERIED_PAIRS, 2, sizeof(wb_cell), error))
        return false;
    choose_pairs(cells, &world->arrays[PAIRS], stream);
    return true;
}

scenario scenario_of(const json_t *params, const bundle *world, wb_options common) {
    const array *arrays = world->arrays;
    scenario s = {wb_compartments_default_options(),
                  grid_view(world),
                  arrays[CHANGES].data,
                  arrays[STEP_ENDS].data,
                  arrays[STEP_ENDS].rows,
                  arrays[PAIRS].data,
                  arrays[PAIRS].rows};
    s.options.common = common;
    s.options.adjacency = adjacency_from(compartments_params, params);
    return s;
}

wb_status scenario_build(const scenario *s, wb_compartments **map) {
    wb_status status = wb_compartments_build(&s->options, &s->grid, map);
    for (wb_compartment_id id = 1; status == WB_OK && id <= wb_compartments_count(*map); id++) {
        const uint64_t area = wb_compartments_area(*map, id);
        for (uint32_t gas = 0; status == WB_OK && gas < s->options.gases; gas++)
            status = wb_compartments_add_gas(*map, id, gas, (area << 8 * gas) + id * 7919 % 1000);
    }
    return status;
}
