/* The 3x3 test: which of a tile's open neighbours are joined without it, by the eight tiles round
 * it alone. A *ring* is a mask with a bit for each of those that is open.
 *
 *     0 1 2     . . #     With X closed, the open tiles fall into two groups.
 *     7 X 3     . X .     The test gives one neighbour of each, called its *seed*.
 *     6 5 4     # # .
 */
#ifndef WB_COMPARTMENTS_RING_H
#define WB_COMPARTMENTS_RING_H

#include "core/bits.h"
#include "core/topology.h"

constexpr int WB_RING_SIDES = 0xAA;
constexpr int WB_RING_CORNERS = 0x55;

static const wb_point wb_ring_steps[8] = {{-1, -1}, {0, -1}, {1, -1}, {1, 0},
                                          {1, 1},   {0, 1},  {-1, 1}, {-1, 0}};

/* What the adjacency makes of a ring's corners, by the parity of the centre's y and x. */
typedef struct wb_ring_shape {
    uint8_t touching[2][2]; /* the corners that touch the centre */
    uint8_t bypassed[2][2]; /* the corners whose two sides touch each other */
} wb_ring_shape;

static inline wb_ring_shape wb_ring_shape_of(const wb_topology *topology) {
    wb_ring_shape shape;
    for (unsigned y = 0; y < 2; y++) {
        for (unsigned x = 0; x < 2; x++) {
            const wb_diagonals above = topology->below_row[1 - y];
            const wb_diagonals below = topology->below_row[y];
            shape.touching[y][x] =
                (uint8_t)((above.falling >> x & 1) | (above.rising >> (x + 1) & 1) << 2 |
                          (below.falling >> (x + 1) & 1) << 4 | (below.rising >> x & 1) << 6);
            shape.bypassed[y][x] =
                (uint8_t)((above.rising >> x & 1) | (above.falling >> (x + 1) & 1) << 2 |
                          (below.rising >> (x + 1) & 1) << 4 | (below.falling >> x & 1) << 6);
        }
    }
    return shape;
}

WB_INLINE unsigned wb_ring_rotate(unsigned ring, unsigned steps) {
    return (ring << steps | ring >> (8 - steps)) & 0xFF;
}

/* One neighbour from each group that the ring joins. With under two, the tile links nothing. */
WB_INLINE unsigned wb_ring_seeds(const wb_ring_shape *shape, wb_cell tile, unsigned ring) {
    const unsigned sides = ring & WB_RING_SIDES;
    const unsigned passable = (ring & WB_RING_CORNERS) | shape->bypassed[tile.y & 1][tile.x & 1];
    const unsigned leading = sides & ~(wb_ring_rotate(sides, 2) & wb_ring_rotate(passable, 1));
    const unsigned lone_corners = ring & shape->touching[tile.y & 1][tile.x & 1] &
                                  ~(wb_ring_rotate(sides, 1) | wb_ring_rotate(sides, 7));
    /* A group is named by its first side, clockwise. One that goes all the way round has none. */
    return (leading ? leading : sides & 2) | lone_corners;
}

/* The tile of the lowest bit. */
WB_INLINE wb_cell wb_ring_tile(wb_cell centre, unsigned bits) {
    const wb_point step = wb_ring_steps[wb_lowest_bit(bits)];
    return (wb_cell){centre.x + (uint32_t)step.x, centre.y + (uint32_t)step.y};
}

#endif
