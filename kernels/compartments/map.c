/* Making and destroying a map. */
#include "compartments/map.h"

#include "core/grid.h"
#include "core/scratch.h"

#include <string.h>

WB_DECLARE_KERNELS(compartments);

wb_compartments_options wb_compartments_default_options(void) {
    return (wb_compartments_options){
        .common = wb_default_options(),
        .adjacency = {WB_CONNECT_4, WB_STAGGER_ODD_ROWS, WB_WRAP_NONE},
        .gases = 4,
    };
}

bool wb_compartments_supports(const wb_kernel *kernel, wb_connectivity connectivity) {
    switch (connectivity) {
    case WB_CONNECT_4:
        return kernel->features & WB_COMPARTMENTS_4;
    case WB_CONNECT_8:
        return kernel->features & WB_COMPARTMENTS_8;
    default:
        return kernel->features & WB_COMPARTMENTS_HEX;
    }
}

static wb_status create(const wb_compartments_options *options, wb_grid *grid,
                        wb_compartments **made) {
    wb_status status = wb_adjacency_check(options->adjacency, grid->width, grid->height);
    if (status == WB_OK)
        status = options->gases > WB_MAX_GASES ? WB_INVALID_ARGUMENT : wb_grid_prepare(grid);
    wb_compartments *map =
        status == WB_OK
            ? wb_instance_create(&options->common, wb_compartments_kernels(), sizeof *map, &status)
            : nullptr;
    if (!map)
        return status;
    const wb_kernel *kernel = map->instance.kernel;
    const bool keeps_ledger = kernel->features & WB_COMPARTMENTS_LEDGER;
    if (options->adjacency.wrap != WB_WRAP_NONE || !(keeps_ledger || options->common.descriptor) ||
        !wb_compartments_supports(kernel, options->adjacency.connectivity)) {
        wb_instance_destroy(&map->instance);
        return WB_UNSUPPORTED;
    }
    *made = map;
    map->kernel = *(const wb_compartments_functions *)kernel->functions;
    map->width = map->ledger.width = grid->width;
    map->height = grid->height;
    map->keeps_ledger = keeps_ledger;
    map->adjacency = options->adjacency;
    map->extra = (wb_extra_blockers){options->common.allocator, wb_map_tiles(map), nullptr};
    map->ledger.gases = options->gases;
    map->ledger.memory = map->instance.context;
    wb_topology_init(&map->topology, map->adjacency, map->width, map->height);
    return WB_OK;
}

/* Keeps the extra blockers of the row that starts at tile `first`. False if memory ran out. */
static bool keep_extra_of_row(wb_compartments *map, const uint8_t *counts, size_t first) {
    uint8_t any_bits = 0;
    for (size_t x = 0; x < map->width; x++)
        any_bits |= counts[x];
    for (size_t x = 0; any_bits > 1 && x < map->width; x++) {
        if (counts[x] <= 1)
            continue;
        uint8_t *extra_count = wb_extra_make(&map->extra, first + x);
        if (!extra_count)
            return false;
        *extra_count = (uint8_t)(counts[x] - 1);
    }
    return true;
}

/* Turns a grid of blockers into one of open tiles, which lives in the work buffers. */
static wb_status take_blockers(wb_compartments *map, wb_grid *grid) {
    const size_t row_bytes = wb_grid_row_bytes(grid);
    const bool bits = grid->format == WB_CELL_BITS;
    uint8_t *open = wb_scratch_array(&map->instance.work, WB_WORK_TILES, grid->height, row_bytes);
    for (size_t y = 0; open && y < grid->height; y++) {
        const uint8_t *counts = wb_grid_row(grid, y);
        for (size_t x = 0; x < row_bytes; x++)
            open[y * row_bytes + x] = bits ? (uint8_t)~counts[x] : counts[x] == 0;
        if (!bits && !keep_extra_of_row(map, counts, y * row_bytes))
            return WB_OUT_OF_MEMORY;
    }
    grid->cells = open;
    grid->stride = row_bytes;
    return open ? WB_OK : WB_OUT_OF_MEMORY;
}

static wb_status build(const wb_compartments_options *given, const wb_grid *grid, bool of_blockers,
                       wb_compartments **made) {
    if (made)
        *made = nullptr;
    if (!made || !grid)
        return WB_INVALID_ARGUMENT;
    const wb_compartments_options options = given ? *given : wb_compartments_default_options();
    wb_compartments_job job = {*grid, options.adjacency, options.common.isa, nullptr, nullptr};
    wb_compartments *map = nullptr;
    wb_status status = create(&options, &job.open, &map);
    if (!map)
        return status;
    job.ledger = &map->ledger;
    job.functions = &map->kernel;
    if (wb_map_tiles(map) && of_blockers)
        status = take_blockers(map, &job.open);
    if (wb_map_tiles(map) && status == WB_OK)
        status = map->kernel.build(&map->instance.context, &job, &map->state);
    wb_scratch_release_all(&map->instance.work);
    if (status == WB_OK && !wb_ledger_finish_build(&map->ledger))
        status = WB_OUT_OF_MEMORY;
    if (status == WB_OK)
        *made = map;
    else
        wb_compartments_destroy(map);
    return status;
}

wb_status wb_compartments_build(const wb_compartments_options *options, const wb_grid *open,
                                wb_compartments **map) {
    return build(options, open, false, map);
}

wb_status wb_compartments_build_from_blockers(const wb_compartments_options *options,
                                              const wb_grid *blockers, wb_compartments **map) {
    return build(options, blockers, true, map);
}

void wb_compartments_destroy(wb_compartments *map) {
    if (!map)
        return;
    if (map->state && map->kernel.destroy)
        map->kernel.destroy(map->state);
    wb_extra_release(&map->extra);
    wb_scratch_release_all(&map->ledger.memory);
    wb_instance_destroy(&map->instance);
}
