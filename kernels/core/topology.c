#include "core/topology.h"

#include "core/invariants.h"

constexpr uint64_t ALL_COLUMNS = ~UINT64_C(0);
constexpr uint64_t EVEN_COLUMNS = UINT64_C(0x5555555555555555);

static bool shifts_rows(wb_stagger stagger) {
    return stagger == WB_STAGGER_ODD_ROWS || stagger == WB_STAGGER_EVEN_ROWS;
}

wb_status wb_adjacency_check(wb_adjacency adjacency, uint32_t width, uint32_t height) {
    bool hex = adjacency.connectivity == WB_CONNECT_HEX;
    if (!(hex || adjacency.connectivity == WB_CONNECT_4 ||
          adjacency.connectivity == WB_CONNECT_8) ||
        (unsigned)adjacency.stagger > WB_STAGGER_EVEN_COLUMNS ||
        (unsigned)adjacency.wrap > WB_WRAP_XY)
        return WB_INVALID_ARGUMENT;
    if (width > WB_MAX_CELLS || height > WB_MAX_CELLS || (uint64_t)width * height > WB_MAX_CELLS)
        return WB_TOO_LARGE;
    bool parity_breaks = shifts_rows(adjacency.stagger)
                             ? adjacency.wrap == WB_WRAP_XY && height % 2 == 1
                             : adjacency.wrap != WB_WRAP_NONE && width % 2 == 1;
    return hex && parity_breaks ? WB_CANNOT_WRAP : WB_OK;
}

static wb_diagonals diagonals_below(wb_adjacency adjacency, int row_parity) {
    if (adjacency.connectivity == WB_CONNECT_4)
        return (wb_diagonals){0, 0};
    if (adjacency.connectivity == WB_CONNECT_8)
        return (wb_diagonals){ALL_COLUMNS, ALL_COLUMNS};
    /* A hex block keeps the falling diagonal when its upper left cell is a shifted one. */
    uint64_t falling;
    if (shifts_rows(adjacency.stagger))
        falling = row_parity == (adjacency.stagger == WB_STAGGER_ODD_ROWS) ? ALL_COLUMNS : 0;
    else
        falling = adjacency.stagger == WB_STAGGER_ODD_COLUMNS ? EVEN_COLUMNS : ~EVEN_COLUMNS;
    return (wb_diagonals){falling, ~falling};
}

static void list_steps(wb_point *steps, wb_diagonals above, wb_diagonals below, int x_parity) {
    *steps++ = (wb_point){1, 0};
    *steps++ = (wb_point){-1, 0};
    *steps++ = (wb_point){0, 1};
    *steps++ = (wb_point){0, -1};
    int left = x_parity;
    int right = x_parity + 1;
    if (above.falling >> left & 1)
        *steps++ = (wb_point){-1, -1};
    if (above.rising >> right & 1)
        *steps++ = (wb_point){1, -1};
    if (below.rising >> left & 1)
        *steps++ = (wb_point){-1, 1};
    if (below.falling >> right & 1)
        *steps = (wb_point){1, 1};
}

void wb_topology_init(wb_topology *topology, wb_adjacency adjacency, uint32_t width,
                      uint32_t height) {
    WB_ASSERT(wb_adjacency_check(adjacency, width, height) == WB_OK);
    topology->width = (int32_t)width;
    topology->height = (int32_t)height;
    topology->wrap_x = adjacency.wrap != WB_WRAP_NONE;
    topology->wrap_y = adjacency.wrap == WB_WRAP_XY;
    topology->degree = (int)adjacency.connectivity;
    for (int y = 0; y < 2; y++)
        topology->below_row[y] = diagonals_below(adjacency, y);
    for (int y = 0; y < 2; y++)
        for (int x = 0; x < 2; x++)
            list_steps(topology->steps[y][x], topology->below_row[1 - y], topology->below_row[y],
                       x);
}
