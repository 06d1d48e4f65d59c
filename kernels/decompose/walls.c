/* A plane for each side of a piece. It depends on the side's two points alone, so the pieces on
 * both sides of a cut get exact opposites. Sides that continue each other get one plane, since two
 * that differ only by rounding would each shave a strip off the other:
 *
 *            +-----+
 *            |     |        a, b, c and d are in line, so the walls
 *     a------b=====c------d    a-b and c-d and the cut b-c share a plane
 *     |                   |
 *     +-------------------+
 */
#include "decompose/walls.h"

/* A side of fewer steps of the lattice may point elsewhere there, where the piece is convex. */
constexpr double SHORT_SIDE = 64;

static bool is_set(wb_plane line) {
    return line.normal.x != 0 || line.normal.y != 0;
}

static wb_plane wall_between(const wb_point2 *points, const wb_lattice *lattice, uint32_t from,
                             uint32_t to) {
    wb_point2 a = points[from];
    wb_point2 b = points[to];
    if ((fabs(b.x - a.x) + fabs(b.y - a.y)) * lattice->scale < SHORT_SIDE) {
        a = wb_on_lattice(lattice, a);
        b = wb_on_lattice(lattice, b);
    }
    const double length = wb_length_between(a, b);
    const wb_point3 normal = {(b.y - a.y) / length, (a.x - b.x) / length, 0};
    const wb_point2 at = points[WB_MIN(from, to)];
    return (wb_plane){normal, normal.x * at.x + normal.y * at.y};
}

static bool holds_corners(const wb_piece *piece, wb_plane line, uint32_t from, uint32_t to,
                          double tolerance) {
    for (uint32_t i = from; i <= to; i++)
        if (fabs(wb_height_at(line, piece->points[wb_corner_of(piece, i)])) > tolerance)
            return false;
    return is_set(line);
}

/* The corners between `from` and `to` are straight. If another piece has a line through them all,
 * it serves this one too. */
static void note_run(const wb_piece *piece, const wb_lattice *lattice, uint32_t from, uint32_t to,
                     wb_plane *lines) {
    wb_plane line = {};
    for (uint32_t i = from; i <= to && !is_set(line); i++)
        line = lines[wb_corner_of(piece, i)];
    if (!holds_corners(piece, line, from, to, lattice->tolerance))
        line = wall_between(piece->points, lattice, wb_corner_of(piece, from),
                            wb_corner_of(piece, to));
    for (uint32_t i = from + 1; i < to; i++)
        if (!is_set(lines[wb_corner_of(piece, i)]))
            lines[wb_corner_of(piece, i)] = line;
}

static bool is_straight(const wb_piece *piece, uint32_t i, double tolerance) {
    return wb_lies_between(piece->points[wb_corner_of(piece, i + piece->count - 1)],
                           piece->points[wb_corner_of(piece, i)],
                           piece->points[wb_corner_of(piece, i + 1)], tolerance);
}

void wb_note_lines(const wb_piece *piece, const wb_lattice *lattice, wb_plane *lines) {
    const uint32_t count = piece->count;
    uint32_t first = 0;
    while (first < count && is_straight(piece, first, lattice->tolerance))
        first++;
    for (uint32_t from = first, to = first + 1; first < count && to <= first + count; to++) {
        if (is_straight(piece, to, lattice->tolerance))
            continue;
        if (to > from + 1 && to < from + count)
            note_run(piece, lattice, from, to, lines);
        from = to;
    }
}

/* Replaces the wall of a side by the line, facing the same way, if the side runs along it. */
static bool adopt(const wb_piece *piece, uint32_t start, wb_plane line, double tolerance,
                  wb_plane *wall) {
    if (!is_set(line) || !holds_corners(piece, line, start, start + 1, tolerance) ||
        fabs(wb_cross(line.normal, wall->normal).z) > WB_SMALL_ANGLE)
        return false;
    const double sign = wb_dot(line.normal, wall->normal) > 0 ? 1 : -1;
    *wall = (wb_plane){{sign * line.normal.x, sign * line.normal.y, 0}, sign * line.offset};
    return true;
}

void wb_make_walls(const wb_piece *piece, const wb_lattice *lattice, const wb_plane *lines,
                   wb_plane *walls) {
    for (uint32_t side = 0; side < piece->count; side++) {
        const uint32_t start = side + piece->count - 1;
        const uint32_t from = wb_corner_of(piece, start);
        const uint32_t to = wb_corner_of(piece, side);
        walls[side] = wall_between(piece->points, lattice, from, to);
        if (!adopt(piece, start, lines[WB_MIN(from, to)], lattice->tolerance, &walls[side]))
            adopt(piece, start, lines[WB_MAX(from, to)], lattice->tolerance, &walls[side]);
    }
}
