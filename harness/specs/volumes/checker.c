/* The contract leaves one right id for each point, so checking is comparing with an oracle's. */
#include "specs/common/volume_oracle.h"
#include "specs/volumes/volumes.h"

/* Moves two points in three onto walls, and gives a few the strangest values. */
static bool move_points(wb_job *job) {
    static const wb_vec3 odd[] = {{NAN, 1, 1},   {1, 1, NAN},      {1, -INFINITY, 1},
                                  {1, 1, 3e38F}, {-0x1p32F, 1, 1}, {-1e-45F, -0.0F, 1e-45F}};
    const volumes_arrays *a = job->arrays;
    wb_vec3 *points = a->queries.data;
    for (size_t i = 0; i < a->queries.rows; i++) {
        if (i % 37 == 0)
            points[i] = odd[i % G_N_ELEMENTS(odd)];
        else if (i >= a->queries.rows / 3)
            points[i] = scene_point_on_walls(job, wb_random(job) % a->plane_ends.rows);
    }
    return true;
}

static bool add_priorities(wb_job *job) {
    volumes_arrays *a = job->arrays;
    if (!wb_make(job, &a->priorities, a->plane_ends.rows, 1))
        return false;
    for (size_t i = 0; i < a->priorities.rows; i++)
        ((int32_t *)a->priorities.data)[i] = (int32_t)(wb_random(job) % 3) - 1;
    return move_points(job);
}

/* Worlds with these settings take turns on one index. */
#define SMALL " points=coherent queries=1203 section=7 step=3"

const wb_edge_case volumes_edge_cases[] = {
    {"few or none", .settings = "count=0,1,9 queries=0,1,33"},
    {"ragged batches", .settings = "count=20 queries=100 batch=1,7"},
    {"enough for several threads", .settings = "count=20 queries=6151"},
    {"shared walls", .settings = "count=150 turned=0,1" SMALL, .alter_inputs = move_points},
    {"far apart, or in one vast volume",
     .settings = "count=300 street=1000000 outdoors=0,9000" SMALL, .alter_inputs = move_points},
    {"long and turned", "corridors", "count=60" SMALL, .alter_inputs = move_points},
    {"overlaps", .settings = "count=9,120 turned=0,0.5" SMALL, scene_overlap_volumes, move_points},
    {"priorities", .settings = "count=60" SMALL, scene_overlap_volumes, add_priorities},
    {0},
};

static bool holds(plane_list volume, wb_vec3 p) {
    for (const wb_plane *plane = volume.planes; plane < volume.planes + volume.count; plane++) {
        const wb_vec3 n = narrowed(plane->normal);
        const float height = (n.x * p.x + n.y * p.y) + n.z * p.z;
        if (!(height < plane->offset ||
              (height == plane->offset && owns_its_points(plane->normal))))
            return false;
    }
    return true;
}

static void keep_winner(const int32_t *priorities, uint32_t id, uint32_t *best) {
    if (*best != WB_OUTSIDE && priorities && priorities[id - 1] != priorities[*best - 1])
        *best = priorities[id - 1] > priorities[*best - 1] ? id : *best;
    else if (*best == WB_OUTSIDE || id < *best)
        *best = id;
}

bool volumes_answer(wb_job *job) {
    volumes_arrays *a = job->arrays;
    if (!wb_make(job, &a->right_ids, a->queries.rows, 1) ||
        !wb_make(job, &a->right_ids_without, a->queries.rows, 1))
        return false;
    const size_t section = (size_t)wb_number(job, "section");
    const wb_vec3 *points = a->queries.data;
    g_auto(box_tree) tree = box_tree_of(scene_volumes(job));
    for (size_t i = 0; i < a->queries.rows; i++) {
        for (box_search s = {.near.origin = wb_widen(points[i])}; box_tree_next(&tree, &s);) {
            if (!holds(planes_of(tree.rounded, s.volume), points[i]))
                continue;
            keep_winner(a->priorities.data, s.volume + 1, wb_row(&a->right_ids, i));
            if (s.volume / section % STREAMED_EVERY != 0)
                keep_winner(a->priorities.data, s.volume + 1, wb_row(&a->right_ids_without, i));
        }
    }
    return true;
}

static bool check_ids(wb_job *job, const wb_array *right, size_t count) {
    const volumes_arrays *a = job->arrays;
    const uint32_t *wanted = right->data;
    const uint32_t *found = a->ids.data;
    const wb_vec3 *p = a->queries.data;
    for (size_t i = 0; i < count; i++)
        if (found[i] != wanted[i])
            return wb_fail(job, "point %zu, at (%.9g, %.9g, %.9g), is in volume %u, not %u", i,
                           p[i].x, p[i].y, p[i].z, wanted[i], found[i]);
    return true;
}

bool volumes_check_query(wb_job *job) {
    return check_ids(job, &((volumes_arrays *)job->arrays)->right_ids, job->count);
}

/* `reference` builds nothing, and could take minutes over all the points of a large world. */
bool volumes_check_index(wb_job *job, const wb_array *right) {
    const volumes_arrays *a = job->arrays;
    const volumes_state *s = job->state;
    size_t count = a->queries.rows;
    if (g_str_equal(job->options.descriptor->name, "reference"))
        count = MIN(count, (1 << 25) / (a->plane_ends.rows + 1) + 16);
    wb_poison(job);
    return wb_succeeded(job, wb_volumes_find(s->index, a->queries.data, count, a->ids.data)) &&
           check_ids(job, right, count);
}
