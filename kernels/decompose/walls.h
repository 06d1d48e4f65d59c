/* The walls of a plan's pieces, as upright planes whose normals have length 1. */
#ifndef WB_DECOMPOSE_WALLS_H
#define WB_DECOMPOSE_WALLS_H

#include "decompose/plan.h"

/* Two walls that meet at under this angle, in radians, are nearly in line or nearly folded.
 * Rounding moves their corner along them by up to its own size over the angle. */
constexpr double WB_SMALL_ANGLE = 0x1p-5;

/* A piece has at most so many corners that fold, and each gets a plane. */
constexpr uint32_t WB_MOST_BEVELS = 2;

typedef struct wb_piece {
    const wb_point2 *points; /* of its plan */
    const uint32_t *corners;
    uint32_t count;
} wb_piece;

/* Corners count on round the piece. Side i runs from corner i - 1 to corner i. */
WB_INLINE uint32_t wb_corner_of(const wb_piece *piece, uint32_t i) {
    return piece->corners[i % piece->count];
}

WB_INLINE double wb_height_at(wb_plane wall, wb_point2 point) {
    return wall.normal.x * point.x + wall.normal.y * point.y - wall.offset;
}

/* walls.c. `lines` has one for each point of the plan: a straight line that runs on through it, or
 * all zeros. Every piece must be noted before the walls of any are made. */
void wb_note_lines(const wb_piece *piece, const wb_lattice *lattice, wb_plane *lines);
void wb_make_walls(const wb_piece *piece, const wb_lattice *lattice, const wb_plane *lines,
                   wb_plane *walls);

/* seal.c: copies the walls, moved where they would leave a crack, and adds planes where they would
 * not close. Returns how many it wrote. */
uint32_t wb_seal(const wb_piece *piece, const wb_lattice *lattice, const wb_plane *walls,
                 wb_plane *sealed);

#endif
