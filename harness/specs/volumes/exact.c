/* Finds the volumes of a file's points in double, where float32 leaves them in doubt. The points
 * are halved along their longest axis again and again, and each half keeps the volumes whose boxes
 * reach it. */
#include "specs/volumes/volumes.h"

constexpr size_t MOST_IN_LEAF = 16;

typedef struct query {
    wb_point3 at; /* about the local origin */
    uint32_t *id;
} query;

typedef struct search {
    wb_volumes volumes; /* with normals of length 1 */
    const wb_box *boxes;
    double doubt; /* nearer than this to a wall, the kernel's answer may be wrong */
} search;

static bool boxes_meet(const wb_box *a, const wb_box *b, double gap) {
    const wb_point3 below = wb_minus(a->low, b->high);
    const wb_point3 above = wb_minus(b->low, a->high);
    return below.x <= gap && below.y <= gap && below.z <= gap && above.x <= gap && above.y <= gap &&
           above.z <= gap;
}

/* `candidates` are in order, so the first that holds the point wins. */
static void settle(const search *s, query q, const uint32_t *candidates, size_t count) {
    uint32_t id = WB_OUTSIDE;
    bool is_in_doubt = false;
    for (const uint32_t *v = candidates; v < candidates + count && id == WB_OUTSIDE; v++) {
        if (!boxes_meet(&s->boxes[*v], &(wb_box){q.at, q.at}, s->doubt))
            continue;
        double highest = -INFINITY;
        bool holds = true;
        for (uint32_t i = wb_start_of(s->volumes.ends, *v); i < s->volumes.ends[*v]; i++) {
            const wb_plane plane = s->volumes.planes[i];
            const double height = wb_height_over(plane, q.at);
            highest = MAX(highest, height);
            holds &= height < 0 || (height == 0 && !wb_is_open(narrowed(plane.normal)));
        }
        is_in_doubt |= fabs(highest) <= s->doubt;
        id = holds ? *v + 1 : WB_OUTSIDE;
    }
    if (is_in_doubt)
        *q.id = id;
}

/* Puts first those below the middle of the box's longest side, and returns how many they are. */
static size_t partition(query *queries, size_t count, wb_box box) {
    const wb_point3 sides = wb_minus(box.high, box.low);
    const double longest = wb_size_of(sides);
    wb_point3 axis = {0, 0, 1};
    if (sides.x == longest)
        axis = (wb_point3){1, 0, 0};
    else if (sides.y == longest)
        axis = (wb_point3){0, 1, 0};
    const double middle = wb_dot(axis, box.low) + longest / 2;
    size_t below = 0;
    for (size_t i = 0; i < count; i++) {
        const query q = queries[i];
        queries[i] = queries[below];
        queries[below] = q;
        below += wb_dot(axis, q.at) < middle;
    }
    return below;
}

static void settle_all(const search *s, query *queries, size_t count, const uint32_t *volumes,
                       size_t volume_count) {
    wb_box box = {queries->at, queries->at};
    for (size_t i = 1; i < count; i++)
        box = wb_box_with(box, queries[i].at);
    g_autofree uint32_t *near = g_new(uint32_t, volume_count);
    size_t near_count = 0;
    for (size_t i = 0; i < volume_count; i++)
        if (boxes_meet(&s->boxes[volumes[i]], &box, s->doubt))
            near[near_count++] = volumes[i];
    const size_t below = near_count > MOST_IN_LEAF ? partition(queries, count, box) : 0;
    if (below > 0 && below < count) {
        settle_all(s, queries, below, near, near_count);
        settle_all(s, queries + below, count - below, near, near_count);
        return;
    }
    for (size_t i = 0; i < count; i++)
        settle(s, queries[i], near, near_count);
}

bool volumes_settle_in_double(const bundle *world, uint32_t *ids, GError **error) {
    const coordinates *c = &world->coordinates;
    const wb_volumes volumes = scene_volumes(world);
    const size_t count = scene_queries(world)->rows;
    g_auto(survey) all = {};
    if (!c->as_read || count == 0)
        return true;
    if (!survey_make(volumes, &all, error))
        return false;
    if (!coordinates_need_double(c, all.width))
        return true;
    const size_t plane_count = wb_start_of(volumes.ends, volumes.count);
    g_autofree wb_plane *planes = g_new(wb_plane, plane_count);
    g_autofree uint32_t *numbers = g_new(uint32_t, volumes.count);
    g_autofree query *queries = g_new(query, count);
    for (size_t i = 0; i < plane_count; i++)
        planes[i] = wb_unit_plane(volumes.planes[i]);
    for (uint32_t i = 0; i < volumes.count; i++)
        numbers[i] = i;
    for (size_t i = 0; i < count; i++)
        queries[i] = (query){wb_minus(((const wb_point3 *)c->as_read)[i], c->origin), &ids[i]};
    const search s = {{planes, volumes.ends, volumes.count},
                      (const wb_box *)(void *)all.boxes->data,
                      8 * FLT_EPSILON * MAX(wb_size_of(all.box.low), wb_size_of(all.box.high))};
    settle_all(&s, queries, count, numbers, volumes.count);
    return true;
}
