/* stb_connected_components.h for grids of up to 2^STB_LOG2 a side. */
#include "stb.h"

#include "core/variant.h"

#include <string.h>

#define stbcc_grid_sizeof WB_JOIN(stbcc_grid_sizeof, STB_LOG2)
#define stbcc_init_grid WB_JOIN(stbcc_init_grid, STB_LOG2)
#define stbcc_update_grid WB_JOIN(stbcc_update_grid, STB_LOG2)
#define stbcc_query_grid_node_connection WB_JOIN(stbcc_query_grid_node_connection, STB_LOG2)
#define stbcc_update_batch_begin WB_JOIN(stbcc_update_batch_begin, STB_LOG2)
#define stbcc_update_batch_end WB_JOIN(stbcc_update_batch_end, STB_LOG2)
#define stbcc_query_grid_open WB_JOIN(stbcc_query_grid_open, STB_LOG2)
#define stbcc_get_unique_id WB_JOIN(stbcc_get_unique_id, STB_LOG2)

#define STBCC_GRID_COUNT_X_LOG2 STB_LOG2
#define STBCC_GRID_COUNT_Y_LOG2 STB_LOG2
#define STB_CONNECTED_COMPONENTS_IMPLEMENTATION
#include <stb_connected_components.h>

enum { STATE, GRID };

typedef struct stb_state {
    uint32_t width, height;
    stbcc_grid *grid;
} stb_state;

/* It takes whole clusters, and whole bytes of bits. */
static size_t padded(size_t side) {
    return (side + STBCC__CLUSTER_SIZE_X - 1) / STBCC__CLUSTER_SIZE_X * STBCC__CLUSTER_SIZE_X;
}

static wb_status build(wb_context *context, const wb_compartments_job *job, void **state) {
    const wb_grid *open = &job->open;
    const size_t width = padded(open->width);
    const size_t height = padded(open->height);
    stb_state *s = wb_scratch(context, STATE, sizeof *s);
    stbcc_grid *grid = wb_scratch(context, GRID, stbcc_grid_sizeof());
    /* Its user would have this already, so it is not kept. */
    uint8_t *solid = malloc(width * height);
    if (s && grid && solid) {
        memset(solid, 1, width * height);
        for (size_t y = 0; y < open->height; y++) {
            const uint8_t *row = (const uint8_t *)open->cells + y * open->stride;
            for (size_t x = 0; x < open->width; x++)
                solid[y * width + x] = !row[x];
        }
        /* It visits the clusters past the map too, and does not clear them. */
        for (size_t y = 0; y < STBCC__CLUSTER_COUNT_Y; y++)
            for (size_t x = 0; x < STBCC__CLUSTER_COUNT_X; x++)
                grid->cluster[y][x].num_edge_clumps = 0;
        stbcc_init_grid(grid, solid, (int)width, (int)height);
        *s = (stb_state){open->width, open->height, grid};
        *state = s;
    }
    free(solid);
    return *state ? WB_OK : WB_OUT_OF_MEMORY;
}

static wb_status edit(void *state, const wb_flips *flips) {
    stbcc_grid *grid = ((stb_state *)state)->grid;
    stbcc_update_batch_begin(grid);
    for (size_t i = 0; i < flips->closed_count; i++)
        stbcc_update_grid(grid, (int)flips->closed[i].x, (int)flips->closed[i].y, 1);
    for (size_t i = 0; i < flips->opened_count; i++)
        stbcc_update_grid(grid, (int)flips->opened[i].x, (int)flips->opened[i].y, 0);
    stbcc_update_batch_end(grid);
    return WB_OK;
}

/* Its id for a blocked tile is UINT32_MAX. */
static wb_ledger_slot find(const void *state, wb_cell tile) {
    return stbcc_get_unique_id(((const stb_state *)state)->grid, (int)tile.x, (int)tile.y) + 1;
}

static bool connected(const void *state, wb_cell a, wb_cell b) {
    return stbcc_query_grid_node_connection(((const stb_state *)state)->grid, (int)a.x, (int)a.y,
                                            (int)b.x, (int)b.y);
}

static void connected_each(const void *state, const wb_cell *tiles, size_t pairs, bool *answers) {
    const stb_state s = *(const stb_state *)state;
    for (size_t i = 0; i < pairs; i++) {
        const wb_cell a = tiles[2 * i];
        const wb_cell b = tiles[2 * i + 1];
        answers[i] = a.x < s.width && a.y < s.height && b.x < s.width && b.y < s.height &&
                     connected(&s, a, b);
    }
}

const wb_compartments_functions STB_FOR_LOG2(STB_LOG2) = {
    build, edit, find, nullptr, connected, connected_each, nullptr, nullptr};
