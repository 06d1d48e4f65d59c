/* From pieces to volumes. */
#include "core/scratch.h"
#include "decompose/walls.h"

typedef struct extrusion {
    wb_plane floor, ceiling;
    wb_plane *planes; /* of all the volumes */
    uint32_t *ends;
    uint32_t plane_count, volume_count;
    wb_plane *lines, *walls; /* each with room for the points of one plan */
} extrusion;

static wb_piece piece_of(const wb_point2 *points, const wb_pieces *pieces, uint32_t index) {
    const uint32_t first = wb_start_of(pieces->ends, index);
    return (wb_piece){points, pieces->corners + first, pieces->ends[index] - first};
}

static void extrude_plan(extrusion *e, const wb_point2 *points, uint32_t count,
                         const wb_pieces *pieces) {
    wb_lattice lattice;
    if (wb_lattice_for(points, count, &lattice) != WB_PLAN_CUT)
        return;
    memset(e->lines, 0, count * sizeof *e->lines);
    for (uint32_t i = 0; i < pieces->count; i++) {
        const wb_piece piece = piece_of(points, pieces, i);
        wb_note_lines(&piece, &lattice, e->lines);
    }
    for (uint32_t i = 0; i < pieces->count; i++) {
        const wb_piece piece = piece_of(points, pieces, i);
        e->planes[e->plane_count++] = e->floor;
        e->planes[e->plane_count++] = e->ceiling;
        wb_make_walls(&piece, &lattice, e->lines, e->walls);
        e->plane_count += wb_seal(&piece, &lattice, e->walls, e->planes + e->plane_count);
        e->ends[e->volume_count++] = e->plane_count;
    }
}

wb_status wb_decompose_extrude(wb_decomposer *decomposer, const wb_plans *plans,
                               const wb_pieces *pieces, double bottom, double top,
                               wb_volumes *volumes) {
    if (!decomposer || !plans || !pieces || !volumes || !(bottom < top && isfinite(top - bottom)))
        return WB_INVALID_ARGUMENT;
    uint64_t count = 0;
    uint64_t sides = 0;
    uint32_t largest = 0;
    for (size_t plan = 0; plan < plans->count; plan++) {
        count += pieces[plan].count;
        sides += wb_start_of(pieces[plan].ends, pieces[plan].count);
        largest = WB_MAX(largest, plans->ends[plan] - wb_start_of(plans->ends, plan));
    }
    wb_context *work = &decomposer->instance.work;
    extrusion e = {{{0, 0, -1}, -bottom}, .ceiling = {{0, 0, 1}, top}};
    if (!WB_KEEP(work, WB_WALLS, e.planes, sides + (2 + WB_MOST_BEVELS) * count) ||
        !WB_KEEP(work, WB_WALL_ENDS, e.ends, count) ||
        !WB_KEEP(work, WB_LINES, e.lines, 2 * (uint64_t)largest))
        return WB_OUT_OF_MEMORY;
    e.walls = e.lines + largest;
    for (size_t plan = 0; plan < plans->count; plan++) {
        const uint32_t start = wb_start_of(plans->ends, plan);
        if (pieces[plan].count)
            extrude_plan(&e, plans->points + start, plans->ends[plan] - start, &pieces[plan]);
    }
    *volumes = (wb_volumes){e.planes, e.ends, e.volume_count};
    return WB_OK;
}
