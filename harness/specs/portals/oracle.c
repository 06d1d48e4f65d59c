/* The oracle follows each pixel as portals.h says. The contract is in terms of the library's
 * outlines, so those are what it crosses. It trusts them only as far as rounding: every step is
 * also held against the pixel's ray, and the world is refused if they differ. */
#include "specs/portals/geometry.h"
#include "specs/portals/portals.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(wb_portal_finder, wb_portals_destroy)

constexpr uint32_t TILE = 1 << WB_LEAST_TILE_SHIFT;

/* After an outer portal, a floor is under its depth by up to so many times the depth's error. */
constexpr double FLOOR_SLACK = 16;

/* A portal in one frame. */
typedef struct candidate {
    portal_geometry geometry;
    const wb_outline *outline; /* NULL if the library gave it none */
    uint32_t portal;
    struct room *exit;
    struct candidate *next, *next_in_tile;
    bool fills_tile, is_crossed_in_tile;
} candidate;

/* A volume, with the portals out of it that may face the view, in the order of the input. */
typedef struct room {
    uint32_t volume, tile; /* the tile that the second list is for */
    candidate *first, *first_in_tile;
} room;

typedef struct oracle {
    wb_job *job;
    GHashTable *rooms;
    GArray *crossings;
    uint32_t tile, left, top, right, bottom; /* a number from 1, and its outermost pixels */
} oracle;

static room *room_of(const oracle *o, uint32_t volume) {
    room *r = g_hash_table_lookup(o->rooms, &volume);
    if (!r)
        g_hash_table_add(o->rooms, r = g_memdup2(&(room){.volume = volume}, sizeof *r));
    return r;
}

/* The least (side = -1) or most (side = 1) that a function can be in the tile, error and all. */
static double bound_in_tile(const oracle *o, const linear *f, double side) {
    return side * f->error +
           linear_at(f, side * f->a > 0 ? o->right : o->left, side * f->b > 0 ? o->bottom : o->top);
}

static candidate *list_for_tile(const oracle *o, room *r) {
    if (r->tile == o->tile)
        return r->first_in_tile;
    r->tile = o->tile;
    candidate **end = &r->first_in_tile;
    for (candidate *c = r->first; c; c = c->next) {
        bool is_in_tile = true;
        c->fills_tile = !c->geometry.mask;
        c->is_crossed_in_tile = false;
        for (int i = 0; i < 4 && is_in_tile; i++) {
            is_in_tile = bound_in_tile(o, &c->geometry.edges[i], 1) >= 0;
            c->fills_tile &= bound_in_tile(o, &c->geometry.edges[i], -1) >= 0;
        }
        if (is_in_tile) {
            *end = c;
            end = &c->next_in_tile;
        }
    }
    *end = nullptr;
    return r->first_in_tile;
}

static room *cross(const oracle *o, candidate *c) {
    if (!c->is_crossed_in_tile)
        g_array_append_vals(o->crossings, &(crossing){o->left, o->top, c->portal, c->exit->volume},
                            1);
    c->is_crossed_in_tile = true;
    return c->exit;
}

/* Takes the whole tile along a corridor: through each portal that is alone in its room, fills the
 * tile, sets no floor, and lies before every pixel and before the next portal. */
static room *cross_corridor(const oracle *o, room *r, double least_depth) {
    for (candidate *c = list_for_tile(o, r); c; c = list_for_tile(o, r = cross(o, c))) {
        const candidate *next = list_for_tile(o, c->exit);
        if (c->next_in_tile || !c->fills_tile || !c->outline || c->outline->floor != WB_NO_FLOOR ||
            !next || next->next_in_tile)
            break;
        const linear near = c->geometry.depth;
        const linear far = next->geometry.depth;
        const linear gap = {far.a - near.a, far.b - near.b, far.c - near.c, far.error + near.error};
        if (!(bound_in_tile(o, &near, 1) < least_depth && bound_in_tile(o, &gap, -1) > 0))
            break;
    }
    return r;
}

static uint32_t mask_eighth(float from, float to) {
    uint32_t eighth = 0;
    for (uint32_t k = 1; k < 8; k++)
        if ((float)k * (from + to) <= 8 * from)
            eighth = k;
    return eighth;
}

static bool outline_covers(const wb_outline *outline, uint64_t mask, float x, float y) {
    float e[4];
    for (int i = 0; i < 4; i++)
        if ((e[i] = outline->a[i] * x + (outline->b[i] * y + outline->c[i])) < 0)
            return false;
    return !mask || !(mask >> (8 * mask_eighth(e[0], e[2] * outline->mask_scales[1]) +
                               mask_eighth(e[3], e[1] * outline->mask_scales[0])) &
                      1);
}

/* A pixel on its way. The geometry puts its floor between `least_floor` and `most_floor`. */
typedef struct pixel {
    float x, y, depth, floor;
    double least_floor, most_floor;
} pixel;

/* Sets the portal that the pixel crosses next, or NULL. Fails if its ray does otherwise. */
static bool choose_portal(const oracle *o, room *r, const pixel *p, candidate **chosen) {
    float nearest = p->depth;
    double chosen_from = INFINITY;  /* the least depth that the chosen one can have */
    const candidate *due = nullptr; /* the nearest that the ray surely crosses */
    double due_by = p->depth;
    *chosen = nullptr;
    for (candidate *c = list_for_tile(o, r); c; c = c->next_in_tile) {
        const wb_outline *outline = c->outline;
        const coverage covered =
            c->fills_tile ? SURELY_COVERS : geometry_covers(&c->geometry, p->x, p->y);
        const double least = linear_at(&c->geometry.depth, p->x, p->y) - c->geometry.depth.error;
        const double most = linear_at(&c->geometry.depth, p->x, p->y) + c->geometry.depth.error;
        if (covered == SURELY_COVERS && most < due_by &&
            (least > p->most_floor || (outline && outline->is_outer))) {
            due = c;
            due_by = most;
        }
        if (!outline)
            continue;
        const float depth =
            outline->depth[0] * p->x + (outline->depth[1] * p->y + outline->depth[2]);
        if (!(depth < nearest && (outline->is_outer || depth > p->floor) &&
              outline_covers(outline, c->geometry.mask, p->x, p->y)))
            continue;
        if (covered == SURELY_MISSES || least > p->depth || most < p->least_floor)
            return wb_fail(o->job, "crosses portal %u, but its ray does not", c->portal);
        *chosen = c;
        nearest = depth;
        chosen_from = least;
    }
    return !due || chosen_from <= due_by ||
           wb_fail(o->job, "misses portal %u, which its ray crosses", due->portal);
}

static bool follow_pixel(const oracle *o, room *r, pixel p, uint32_t start, uint32_t *id) {
    /* With more outer portals in a row than there are rooms, it is going round for ever. */
    for (uint32_t outer_run = 0; outer_run == 0 || outer_run <= g_hash_table_size(o->rooms);) {
        candidate *c;
        if (!choose_portal(o, r, &p, &c))
            return wb_fail(o->job, "the library's outlines are wrong: pixel (%g, %g) ", p.x, p.y);
        if (!c) {
            *id = r->volume;
            return true;
        }
        const float *depth = c->outline->depth;
        const float constant = c->outline->is_outer ? c->outline->floor : depth[2];
        const linear *exact = &c->geometry.depth;
        p.floor = MAX(p.floor, depth[0] * p.x + (depth[1] * p.y + constant));
        p.least_floor = linear_at(exact, p.x, p.y) - FLOOR_SLACK * exact->error;
        p.most_floor = MAX(p.most_floor, linear_at(exact, p.x, p.y) + exact->error);
        outer_run = c->outline->is_outer ? outer_run + 1 : 0;
        r = cross(o, c);
    }
    *id = start;
    return true;
}

static bool follow_tile(const oracle *o, const wb_portal_buffers *b, float sign,
                        const wb_portal_images *images) {
    float least = INFINITY;
    for (uint32_t y = o->top; y <= o->bottom; y++)
        for (uint32_t x = o->left; x <= o->right; x++) {
            const float depth = sign * images->depths[y * images->depth_stride + x];
            least = isnan(depth) ? -INFINITY : MIN(least, depth);
        }
    room *r = cross_corridor(o, room_of(o, b->volume), least);
    for (uint32_t y = o->top; y <= o->bottom; y++)
        for (uint32_t x = o->left; x <= o->right; x++) {
            const pixel p = {
                (float)x,  (float)y,  sign * images->depths[y * images->depth_stride + x],
                -INFINITY, -INFINITY, -INFINITY};
            if (!follow_pixel(o, r, p, b->volume, &images->ids[(size_t)y * b->width + x]))
                return false;
        }
    return true;
}

static bool follow_frame(wb_job *job, wb_portal_finder *finder, size_t frame, GArray *crossings) {
    const portals_arrays *a = job->arrays;
    const wb_view *view = &shot_of(a, frame)->view;
    wb_visible all;
    wb_portal_buffers b;
    if (!wb_succeeded(job, wb_portals_walk(finder, view, &all)) ||
        !wb_succeeded(job, wb_portals_bin(finder, &b)))
        return false;
    g_autoptr(GHashTable) rooms = g_hash_table_new_full(g_int_hash, g_int_equal, g_free, nullptr);
    g_autofree candidate *candidates = g_new0(candidate, a->portals.rows + 1);
    oracle o = {job, rooms, .crossings = crossings};
    for (uint32_t i = 0; i < all.portal_count; i++)
        candidates[all.portals[i]].outline = &b.outlines[i];
    bool may_start_there = b.volume == view->volume;
    for (uint32_t i = (uint32_t)a->portals.rows; i-- > 0;) {
        const wb_portal *portal = wb_row(&a->portals, i);
        candidate *c = &candidates[i];
        if (portal->is_open && geometry_of(portal, shot_of(a, frame), &c->geometry)) {
            room *entry = room_of(&o, portal->entry);
            *c = (candidate){c->geometry, c->outline, i, room_of(&o, portal->exit),
                             .next = entry->first};
            entry->first = c;
        }
        may_start_there |= c->geometry.is_at_eye && portal->exit == b.volume;
    }
    if (!may_start_there)
        return wb_fail(job, "the library starts in volume %u, which is not at the eye", b.volume);
    wb_portal_images images = images_of(a, frame);
    images.ids = wb_row(&a->right_ids, frame * view->height);
    for (o.top = 0; o.top < view->height; o.top += TILE)
        for (o.left = 0; o.left < view->width; o.left += TILE) {
            o.tile++;
            o.right = MIN(o.left + TILE, view->width) - 1;
            o.bottom = MIN(o.top + TILE, view->height) - 1;
            if (!follow_tile(&o, &b, view->is_reversed ? -1 : 1, &images))
                return false;
        }
    return true;
}

bool portals_answer(wb_job *job) {
    /* For a kernel without features, the library projects every portal and culls none. */
    static const wb_portals_functions none = {};
    static const wb_kernel projector = {"portals", "oracle", .functions = &none};
    portals_arrays *a = job->arrays;
    wb_options options = wb_default_options();
    options.descriptor = &projector;
    g_autoptr(wb_portal_finder) finder = nullptr;
    g_autoptr(GArray) crossings = g_array_new(FALSE, FALSE, sizeof(crossing));
    if (!wb_make(job, &a->right_ids, a->ids.rows, a->ids.columns) ||
        !wb_make(job, &a->crossing_ends, a->shots.rows, 1) ||
        !wb_succeeded(job, wb_portals_create(&options, &finder)) ||
        !wb_succeeded(job, wb_portals_build(finder, a->portals.data, a->portals.rows)))
        return false;
    for (size_t frame = 0; frame < a->shots.rows; frame++) {
        if (!follow_frame(job, finder, frame, crossings))
            return wb_fail(job, "in frame %zu, ", frame + 1);
        ((uint32_t *)a->crossing_ends.data)[frame] = crossings->len;
    }
    return job_make_copy(job, &a->crossings, crossings);
}
