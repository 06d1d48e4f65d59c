/* Small, awkward tours, and portals that no building would have. */
#include "specs/portals/portals.h"

static float whole_near_0(wb_job *job, uint32_t most) {
    return (float)(wb_random(job) % (2 * most + 1)) - (float)most;
}

static void look_east(shot *s, wb_point3 from, double half_height, bool in_perspective) {
    const wb_view old = s->view;
    *s = (shot){
        (in_perspective ? wb_perspective_view : wb_orthographic_view)(
            from, (wb_point3){1, 0, 0}, (wb_point3){0, 0, 1}, half_height, old.width, old.height),
        from};
    s->view.volume = old.volume;
}

/* Also gives the depths a row for each row of pixels, so that they can be strided. */
static bool add_odd_depths(wb_job *job) {
    static const float odd[] = {NAN, -NAN, INFINITY, -INFINITY, 0, -0.0F, -1};
    portals_arrays *a = job->arrays;
    const size_t bytes = array_bytes(&a->depths);
    g_autofree float *depths = g_memdup2(a->depths.data, bytes);
    for (size_t i = 0; i < bytes / sizeof *depths; i += 1 + wb_random(job) % 1500)
        depths[i] = odd[wb_random(job) % G_N_ELEMENTS(odd)];
    return wb_make(job, &a->depths, a->ids.rows, a->ids.columns) &&
           memcpy(a->depths.data, depths, bytes);
}

/* Whole numbers everywhere make depths tie, and edges pass through pixels and the eye. */
static bool scatter_portals(wb_job *job) {
    constexpr uint32_t ID_STEP = UINT32_MAX / 5;
    portals_arrays *a = job->arrays;
    const uint32_t seed = (uint32_t)wb_number(job, "seed");
    const float far = seed % 4 ? 0 : 10000;
    if (!wb_make(job, &a->portals, 12 * (size_t)seed, 1))
        return false;
    for (size_t i = 0; i < a->portals.rows; i++) {
        wb_portal *p = wb_row(&a->portals, i);
        const float x = far + whole_near_0(job, 6);
        const float y = whole_near_0(job, 6);
        const float z = whole_near_0(job, 4);
        const float across = whole_near_0(job, i % 3 ? 4 : 40);
        const float up = i % 3 ? 3 : 40;
        const float lean = i % 2 ? whole_near_0(job, 3) : 0;
        *p = (wb_portal){{{x - lean, y + across, z - up},
                          {x + lean, y - across, z - up},
                          {x + lean, y - across, z + up},
                          {x - lean, y + across, z + up}},
                         .is_open = i % 11 != 10};
        p->entry = ID_STEP * (uint32_t)(wb_random(job) % 6);
        p->exit = ID_STEP * (uint32_t)(wb_random(job) % 6);
        p->mask = i % 4 ? 0 : wb_random(job);
        if (i % 8 == 1)
            p->corners[2] = p->corners[3];
    }
    for (size_t frame = 0; frame < a->shots.rows; frame++) {
        const bool in_perspective = frame % 3;
        shot_of(a, frame)->view.volume = ID_STEP * (uint32_t)frame;
        look_east(shot_of(a, frame), (wb_point3){far - 5, 0, 0}, in_perspective ? 0.5 : 8,
                  in_perspective);
        float *depths = wb_row(&a->depths, frame);
        for (size_t i = 0; i < a->depths.columns; i++) {
            const float distance = 7 + whole_near_0(job, seed % 2 * 6);
            depths[i] = in_perspective ? 1 / distance : distance;
        }
    }
    return add_odd_depths(job);
}

/* The second and third slices lead into each other at one place, through outer portals. */
static bool close_a_cycle(wb_job *job) {
    wb_portal *p = ((portals_arrays *)job->arrays)->portals.data;
    p[2] = p[1];
    p[2].entry = p[1].exit;
    p[2].exit = p[1].entry;
    p[3] = p[0];
    p[3].entry = WB_OUTSIDE;
    p[3].exit = p[1].exit;
    return true;
}

/* Three portals at one place. The first is outer, so a pixel crosses the second but not the third.
 */
static bool flatten_slices(wb_job *job) {
    wb_portal *p = ((portals_arrays *)job->arrays)->portals.data;
    for (int i = 1; i < 3; i++)
        memcpy(p[i].corners, p->corners, sizeof p->corners);
    return true;
}

/* Every portal fills the frame, and each pixel ends within the first few slices. */
static bool look_down_the_hallway(wb_job *job) {
    const portals_arrays *a = job->arrays;
    look_east(shot_of(a, 0), shot_of(a, 0)->origin, 0.01, true);
    for (size_t i = 0; i < a->depths.columns; i++)
        ((float *)a->depths.data)[i] = 100 / (float)(1 + i % 5);
    return true;
}

const wb_edge_case portals_edge_cases[] = {
    {"ragged frames with odd depths", "hallway", "portals=0,1,7 columns=1,33,70 rows=1,35 frames=2",
     .alter_inputs = add_odd_depths},
    {"a wide frame", "hallway", .settings = "portals=7 columns=1061 rows=3 frames=1"},
    {"corners and an eye in a doorway", "halls",
     .settings = "across=3 depth=reversed,opengl columns=40 rows=24 frames=11"},
    {"masks and shut doors", "rooms",
     .settings = "count=60 camera=inside,outside,sun columns=97 rows=64 frames=2"},
    {"ties, triangles, odd ids and far coordinates", "rooms",
     "count=1 seed=1,2,3,4,5,6,7,8 columns=72 rows=40 frames=3", .alter_inputs = scatter_portals},
    {"a cycle", "hallway", "portals=4 columns=70 rows=35 frames=2", .alter_inputs = close_a_cycle},
    {"slices of no depth", "hallway", "portals=4 columns=70 rows=35 frames=2",
     .alter_inputs = flatten_slices},
    {"tiles that grow", "hallway", "portals=4300 columns=1 rows=32768 frames=1",
     .alter_inputs = look_down_the_hallway},
    {0},
};
