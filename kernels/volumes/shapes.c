/* Rounds each volume's planes, and finds its box. That must hold every point that rounding lets in,
 * so it is the box of the corners after each plane has been moved out by more than that rounding.
 */
#include "volumes/shapes.h"

#include "core/batch.h"
#include "core/sort.h"

enum { SHAPES, FACETS, GROWN, ORDER };

constexpr double FURTHEST = 1e15;

/* Past the error of the float32 expression, for each unit of a point's largest coordinate. */
constexpr double ROUNDING = 0x1p-20;

static float flushed(double part) {
    return fabs(part) < 0x1p-30 ? 0 : (float)part;
}

static wb_status round_planes(const wb_plane *planes, uint32_t count, wb_facet *facets) {
    for (uint32_t i = 0; i < count; i++) {
        const double square = wb_dot(planes[i].normal, planes[i].normal);
        if (!(square > 1e-200 && square < 1e200 && isfinite(planes[i].offset)))
            return WB_NOT_FINITE;
        const double length = sqrt(square);
        const wb_point3 n = wb_times(planes[i].normal, 1 / length);
        const double offset = planes[i].offset / length;
        /* A plane so far away says the same from a little nearer. */
        facets[i] = (wb_facet){{flushed(n.x), flushed(n.y), flushed(n.z)},
                               (float)WB_MAX(-4 * FURTHEST, WB_MIN(offset, 4 * FURTHEST))};
    }
    return WB_OK;
}

/* Narrows the box by the facets along the axes, which never round. Returns whether all are. */
static bool bound_by_axes(wb_shape *s) {
    bool is_box = true;
    for (const wb_facet *f = s->facets; f < s->facets + s->facet_count; f++) {
        const int axis = (f->normal.y != 0) + 2 * (f->normal.z != 0);
        const float along = f->normal.x + f->normal.y + f->normal.z;
        if (!wb_is_along_an_axis(f->normal))
            is_box = false;
        else if (along > 0)
            s->high[axis] = WB_MIN(s->high[axis], f->offset);
        else
            s->low[axis] = WB_MAX(s->low[axis], -f->offset);
    }
    return is_box;
}

static bool is_empty(const wb_shape *s) {
    return !(s->low[0] < s->high[0] && s->low[1] < s->high[1] && s->low[2] < s->high[2]);
}

static wb_status solve_grown(wb_shapes *all, const wb_shape *s, double reach,
                             const wb_solid **solid) {
    wb_plane *grown = nullptr;
    if (!WB_KEEP(&all->memory, GROWN, grown, s->facet_count))
        return WB_OUT_OF_MEMORY;
    for (uint32_t i = 0; i < s->facet_count; i++) {
        const wb_vec3 n = s->facets[i].normal;
        grown[i] = (wb_plane){{n.x, n.y, n.z}, s->facets[i].offset + ROUNDING * reach};
    }
    return wb_hull_of_planes(all->hull, &(wb_volumes){grown, &s->facet_count, 1}, solid);
}

/* The reach is first guessed from the planes, of which a far one may have no face. */
static wb_status bound_by_corners(wb_shapes *all, wb_shape *s) {
    double reach = 1e-30;
    for (uint32_t i = 0; i < s->facet_count; i++)
        reach = WB_MAX(reach, 1.5 * fabsf(s->facets[i].offset));
    wb_box box = {{0, 0, 0}, {0, 0, 0}};
    for (int attempt = 0; attempt < 3; attempt++) {
        const wb_solid *solid;
        const wb_status status = solve_grown(all, s, reach, &solid);
        if (status != WB_OK || solid->status == WB_SOLID_UNBOUNDED)
            return status != WB_OK ? status : WB_UNBOUNDED;
        if (solid->status != WB_SOLID) {
            s->high[0] = -INFINITY;
            return WB_OK;
        }
        box = wb_box_of(solid->corners, solid->corner_count);
        const double found = WB_MAX(wb_size_of(box.low), wb_size_of(box.high));
        const bool fits = found <= 1.5 * reach && reach <= 16 * found;
        reach = found;
        if (fits)
            break;
    }
    if (reach > FURTHEST)
        return WB_UNBOUNDED;
    const double low[] = {box.low.x, box.low.y, box.low.z};
    const double high[] = {box.high.x, box.high.y, box.high.z};
    for (int axis = 0; axis < 3; axis++) {
        s->low[axis] = WB_MAX(s->low[axis], (float)(low[axis] - 0x1p-22 * reach));
        s->high[axis] = WB_MIN(s->high[axis], (float)(high[axis] + 0x1p-22 * reach));
    }
    return WB_OK;
}

static wb_status bound(wb_shapes *all, wb_shape *s) {
    if (!bound_by_axes(s) && !is_empty(s))
        return bound_by_corners(all, s);
    for (int axis = 0; axis < 3 && !is_empty(s); axis++)
        if (s->low[axis] < -FURTHEST || s->high[axis] > FURTHEST)
            return WB_UNBOUNDED;
    return WB_OK;
}

/* Moves the shapes round each cycle of the sorted order. */
static bool sort_by_rank(wb_context *memory, wb_shape *shapes, uint32_t count) {
    wb_keyed *order = nullptr;
    if (!WB_KEEP(memory, ORDER, order, 2 * (size_t)count))
        return false;
    for (uint32_t i = 0; i < count; i++)
        order[i] = (wb_keyed){(uint64_t)((int64_t)INT32_MAX - shapes[i].priority), i};
    wb_sort(order, count);
    for (uint64_t start = 0; start < count; start++) {
        const wb_shape first = shapes[start];
        for (uint64_t to = start, from; (from = order[to].value) != to; to = from) {
            shapes[to] = from == start ? first : shapes[from];
            order[to].value = to;
        }
    }
    return true;
}

static wb_status make_hull(wb_shapes *all, wb_options common) {
    wb_hull_options options = wb_hull_default_options();
    options.common.allocator = common.allocator;
    options.common.isa = common.isa;
    options.tolerance = 0;
    return all->hull ? WB_OK : wb_hull_create(&options, &all->hull);
}

wb_status wb_shapes_make(wb_shapes *all, const wb_volumes_options *options,
                         const wb_volumes *volumes, const int32_t *priorities, uint32_t first_id) {
    all->memory.allocator = options->common.allocator;
    all->scene = (wb_scene){.options = options};
    wb_batch batch;
    wb_status status = wb_batch_init(&batch, &all->memory, volumes->planes, volumes->ends,
                                     volumes->count, WB_MAX_VOLUME_PLANES, 1);
    if (status != WB_OK || (status = make_hull(all, options->common)) != WB_OK)
        return status;
    if (first_id == 0 || first_id + volumes->count > WB_NODE_BIT)
        return WB_INVALID_ARGUMENT;
    wb_shape *shapes = nullptr;
    wb_facet *facets = nullptr;
    if (!WB_KEEP(&all->memory, SHAPES, shapes, volumes->count) ||
        !WB_KEEP(&all->memory, FACETS, facets, batch.total))
        return WB_OUT_OF_MEMORY;
    uint32_t count = 0;
    for (uint32_t i = 0; i < volumes->count; i++) {
        const uint32_t start = wb_start_of(volumes->ends, i);
        wb_shape *s = &shapes[count];
        *s = (wb_shape){{-INFINITY, -INFINITY, -INFINITY},
                        {INFINITY, INFINITY, INFINITY},
                        first_id + i,
                        priorities ? priorities[i] : 0,
                        facets + start,
                        volumes->ends[i] - start};
        status = s->facet_count
                     ? round_planes(volumes->planes + start, s->facet_count, facets + start)
                     : WB_UNBOUNDED;
        if (status != WB_OK || (status = bound(all, s)) != WB_OK)
            return status;
        count += !is_empty(s);
    }
    if (priorities && !sort_by_rank(&all->memory, shapes, count))
        return WB_OUT_OF_MEMORY;
    all->scene = (wb_scene){shapes, count, options};
    return WB_OK;
}

void wb_shapes_trim(wb_shapes *all) {
    wb_hull_destroy(all->hull);
    all->hull = nullptr;
    wb_scratch_release(&all->memory, ORDER);
}

void wb_shapes_release(wb_shapes *all) {
    wb_shapes_trim(all);
    wb_scratch_release_all(&all->memory);
}
