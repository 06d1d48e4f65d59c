/* Makes a piece's walls safe to round to float32, as volumes.h does. Two kinds of corner are not.
 *
 * Where two walls are nearly in line, or slightly dented, one can cut into the piece along the
 * other. The piece beyond does not reach there either, so that is a crack. Such a wall moves out
 * until the other is behind it by more than the rounding.
 *
 * Where two walls nearly fold onto each other, rounding can make them meet far beyond their corner,
 * or never. Such a corner gets a bevel: a plane across its tip. */
#include "decompose/walls.h"

/* More than the errors of two float32 tests of a point, for each unit of its distance from the
 * origin. */
constexpr double ROUNDING = 0x1p-21;

/* Float32 cannot hold a plan that is so many times its size from the origin, so its user must move
 * the planes before they are rounded. */
constexpr double FURTHEST = 4096;

static double margin_for(const wb_lattice *lattice) {
    const bool will_move = lattice->reach > FURTHEST * lattice->size;
    return ROUNDING * 1.5 * (will_move ? lattice->size : lattice->reach) + 0x1p-50 * lattice->reach;
}

static bool is_same(wb_plane a, wb_plane b) {
    return a.normal.x == b.normal.x && a.normal.y == b.normal.y && a.offset == b.offset;
}

/* The height over `wall` of a point once it is moved onto the plane `own`. */
static double height_from(wb_plane wall, wb_plane own, wb_point2 point) {
    return wb_height_at(wall, point) - wb_height_at(own, point) * wb_dot(wall.normal, own.normal);
}

/* How far a wall must move to clear the sides after it, or those before it. */
static double clearance(const wb_piece *piece, const wb_lattice *lattice, const wb_plane *walls,
                        uint32_t side, bool looks_ahead) {
    const uint32_t count = piece->count;
    const wb_plane wall = walls[side];
    const double margin = margin_for(lattice);
    double needed = 0;
    for (uint32_t step = 1; step < count; step++) {
        const uint32_t other = looks_ahead ? side + step : side + count - step;
        const wb_plane own = walls[other % count];
        if (is_same(own, wall))
            continue;
        if (wb_dot(wall.normal, own.normal) <= 0)
            break;
        const double start =
            height_from(wall, own, piece->points[wb_corner_of(piece, other + count - 1)]);
        const double end = height_from(wall, own, piece->points[wb_corner_of(piece, other)]);
        const double bend = wb_cross(wall.normal, own.normal).z;
        if ((looks_ahead ? bend : -bend) < WB_SMALL_ANGLE)
            needed = WB_MAX(needed, WB_MAX(start, end) + margin);
        /* No dent is deep enough to come back from here. */
        if ((looks_ahead ? end : start) < -(margin + 4 * lattice->tolerance))
            break;
    }
    return needed;
}

/* Square to the wall, at the end of the piece that the wall runs to. */
static wb_plane bevel_after(const wb_piece *piece, const wb_lattice *lattice, wb_plane wall) {
    const wb_plane across = {{-wall.normal.y, wall.normal.x, 0}, 0};
    double tip = -INFINITY;
    for (uint32_t i = 0; i < piece->count; i++)
        tip = wb_larger(tip, wb_height_at(across, piece->points[piece->corners[i]]));
    return (wb_plane){across.normal, tip + margin_for(lattice)};
}

uint32_t wb_seal(const wb_piece *piece, const wb_lattice *lattice, const wb_plane *walls,
                 wb_plane *sealed) {
    uint32_t count = piece->count;
    for (uint32_t side = 0; side < piece->count; side++) {
        sealed[side] = walls[side];
        sealed[side].offset += wb_larger(clearance(piece, lattice, walls, side, true),
                                         clearance(piece, lattice, walls, side, false));
        const wb_point3 own = walls[side].normal;
        const wb_point3 next = walls[(side + 1) % piece->count].normal;
        const bool folds = wb_dot(own, next) < 0 && wb_cross(own, next).z < WB_SMALL_ANGLE;
        if (folds && count < piece->count + WB_MOST_BEVELS)
            sealed[count++] = bevel_after(piece, lattice, walls[side]);
    }
    return count;
}
