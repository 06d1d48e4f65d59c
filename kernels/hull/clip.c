/* Incremental clipping. The hull of the first few inputs is kept as triangles, and each further
 * input is tested against all of them, a vector at a time. The triangles that it sees are removed,
 * and it is joined to the *horizon*, which is the border of the hole. In two dimensions:
 *
 *        b---c                b---c
 *       /     \    p         /     `--.
 *      a       d      =>    a          p       p sees c-d and d-e; the horizon is c and e
 *       \     /              \     ,--'
 *        f---e                f---e
 *
 * For planes the same steps clip corners off a solid; cone.h has that duality. It is O(n^2), but
 * has no conflict lists to keep and few branches, so it beats Quickhull on small solids. This is
 * the beneath-beyond method, or for planes the double description method (Motzkin and others,
 * 1953). */
#include "core/simd.h"
#include "hull/cone.h"

/* The scan costs less than Quickhull's lists up to so many inputs, or for any number that make so
 * few triangles. Wider vectors would go further, but the order of faces must not depend on them. */
constexpr int MOST_CLIPPED = 700;
constexpr int FEW_TRIANGLES = 256;

WB_INLINE wb_doubles load(const double *from) {
    return *(const wb_doubles *)from;
}

/* Lists the triangles that the row is surely beyond, and returns how many. */
WB_INLINE uint32_t scan(const wb_cone *c, wb_row row, bool *is_uncertain) {
    const double error_bound = c->error_bound;
    uint32_t count = 0;
    wb_words uncertain = {};
    for (uint32_t first = 0; first < c->triangles; first += 64) {
        const uint32_t size = WB_MIN(c->triangles - first, 64);
        uint64_t beyond = 0;
        for (uint32_t i = 0, t = first; i < size; i += WB_WORDS, t += WB_WORDS) {
            const wb_doubles heights = (load(c->xs + t) * row.x + load(c->ys + t) * row.y) +
                                       (load(c->zs + t) * row.z + load(c->ws + t) * row.w);
            *(wb_doubles *)(c->heights + t) = heights;
            beyond |= (uint64_t)wb_words_signs((wb_words)(heights > error_bound)) << i;
            uncertain |= (wb_words)((wb_doubles)((wb_words)heights & INT64_MAX) <= error_bound);
        }
        for (; beyond; beyond &= beyond - 1)
            c->beyond[count++] = first + wb_lowest_bit(beyond);
    }
    *is_uncertain = wb_words_signs(uncertain);
    return count;
}

/* For a row that is surely beyond no triangle: lists one that exact arithmetic finds it beyond, and
 * returns 1, or else 0. */
static uint32_t find_uncertain(const wb_cone *c, uint32_t row) {
    for (uint32_t t = 0; t < c->triangles; t++) {
        if (fabs(c->heights[t]) <= c->error_bound && wb_cone_exact_side(c, t, row) > 0) {
            c->heights[t] = INFINITY;
            c->beyond[0] = t;
            return 1;
        }
    }
    return 0;
}

/* Adds every row, or hands over to Quickhull past so many triangles. A plane that needs exact
 * arithmetic goes to the back of the queue once. The walls of a prism all meet at infinity, but
 * only until its ends are in. */
static bool clip_within(wb_cone *cone, uint32_t most_triangles) {
    if (!wb_cone_start(cone))
        return false;
    /* What lies past the last ray is scanned too. */
    for (uint32_t t = 4; t < 2 * cone->count + WB_WORDS; t++)
        wb_cone_set_ray(cone, t, (wb_row){NAN, 0, 0, 0});
    uint32_t *queue = cone->spare[0];
    uint32_t end = 0;
    for (uint32_t row = 0; row < cone->count; row++) {
        queue[end] = row;
        end += !wb_cone_has_started_with(cone, row);
    }
    for (uint32_t i = 0, may_wait = cone->job->planes && !cone->is_exact ? end : 0; i < end; i++) {
        WB_ASSERT(end <= 2 * cone->count);
        const uint32_t row = queue[i];
        bool is_uncertain;
        uint32_t removed = scan(cone, cone->rows[row], &is_uncertain);
        if (i < may_wait && is_uncertain) {
            queue[end++] = row;
            continue;
        }
        if (removed == 0 &&
            (cone->is_exact || !is_uncertain || (removed = find_uncertain(cone, row)) == 0))
            continue;
        const uint32_t length = wb_cone_find_horizon(cone, row, &removed);
        if (length == 0)
            return false;
        wb_cone_close_hole(cone, row, removed, length);
        if (cone->triangles > most_triangles)
            return wb_cone_quickhull(cone);
    }
    return true;
}

static bool clip(wb_cone *cone) {
    return clip_within(cone, UINT32_MAX);
}

static bool clip_if_cheap(wb_cone *cone) {
    return clip_within(cone, cone->count <= MOST_CLIPPED ? UINT32_MAX : FEW_TRIANGLES);
}

static bool solve_by_clipping(const wb_hull_job *job, wb_mesh *mesh) {
    return wb_cone_solve(job, clip, mesh);
}

static bool solve(const wb_hull_job *job, wb_mesh *mesh) {
    return wb_hull_of_box(job, mesh) || wb_cone_solve(job, clip_if_cheap, mesh);
}

const wb_kernel WB_PER_ISA(wb_hull_clip) = {
    .spec = "hull",
    .name = "clip",
    .summary = "clips by each input in turn, testing a vector of corners or faces at a time",
    .isa = WB_VARIANT_ISA,
    .threading = WB_THREADED,
    .functions = &(const wb_hull_functions){solve_by_clipping, solve_by_clipping},
};

const wb_kernel WB_PER_ISA(wb_hull_auto) = {
    .spec = "hull",
    .name = "auto",
    .summary = "the default: a box as it is, clip, and quickhull for many faces",
    .isa = WB_VARIANT_ISA,
    .threading = WB_THREADED,
    .functions = &(const wb_hull_functions){solve, solve},
};
