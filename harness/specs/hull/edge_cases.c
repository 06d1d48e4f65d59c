#include "specs/hull/hull.h"

#define POINTS(...) LIST_OF(wb_point3, __VA_ARGS__)
#define PLANES(...) LIST_OF(wb_plane, __VA_ARGS__)
#define OPEN_BOX {{-1, 0, 0}, 0}, {{2, 0, 0}, 8}, {{0, -1, 0}, 0}, {{0, 1, 0}, 3}, {{0, 0, -1}, 0}
#define BASE {0, 0, 0}, {4, 0, 0}, {0, 3, 0}, {4, 3, 0}

/* clang-format off */
static const item_list clouds[] = {
    {},
    POINTS({1, 2, 3}, {1, 2, 3}, {1, 2, 3}, {1, 2, 3}),
    POINTS({0, 0, 0}, {1, 1, 1}, {2, 2, 2}, {3, 3, 3}, {4, 4, 4}),
    POINTS(BASE),
    POINTS(BASE, {0.3, 0.3, 1e-8}),                                    /* flat within the tolerance */
    POINTS(BASE, {0.3, 0.3, 2e-3}),                                    /* thin, but solid */
    POINTS(BASE, {0, 0, NAN}),
    POINTS(BASE, {0, 0, 2}, {4, 0, 2}, {0, 3, 2}, {4, 3, 2}),          /* a box */
    POINTS(BASE, {0, 0, 1}, {4, 0, 1}, {0, 3, 2}, {4, 3, 2}),          /* almost a box */
    POINTS({1, 1, 1}, {2, 0, 0}, BASE, {0, 0, 6}, {0, 0, 6}, {2, 1, 0}), /* spare points */
    POINTS(BASE, {1, 1, 2}, {1, 1 + 1e-9, 2}, {2, 1, -1e-9}),          /* spare within the tolerance */
    POINTS({0, 0, 0}, {30000, 1, 0}, {29999, 1, 0}, {0, 0, 30000}),    /* solid only since it is whole */
};

static const item_list brushes[] = {
    PLANES({{0, 0, 1}, 0}),
    {},
    PLANES(OPEN_BOX),
    PLANES(OPEN_BOX, {{1, 1, -1}, 5}),
    PLANES({{0, 0, 1}, 0}, {{0, 0, -1}, -1}),
    PLANES(OPEN_BOX, {{0, 0, 1}, -1}),
    PLANES(OPEN_BOX, {{0, 0, 1}, 0}),                                  /* a rectangle */
    PLANES(OPEN_BOX, {{1, 1, 1}, 0}),                                  /* a point */
    PLANES(OPEN_BOX, {{0, 0, 1}, 1e-8}),                               /* flat within the tolerance */
    PLANES(OPEN_BOX, {{0, 0, 1}, 2e-3}),                               /* thin, but solid */
    PLANES(OPEN_BOX, {{0, 0, 0}, 1}),
    PLANES({{-1, 0, 0}, 0}, {{0, -1, 0}, 0}, {{0, 0, -1}, 0}, {{1, 1, 1}, 6}), /* the fewest planes */
    PLANES(OPEN_BOX, {{0, 0, 1}, 2}, {{0, 0, 3}, 6}, {{1, 1, 1}, 9}, {{1, 1, 0}, 7}), /* spare planes */
    PLANES({{0, 0, 1}, 3e38}, OPEN_BOX, {{0, 0, 1}, 2}),               /* one that stands for no wall */
    PLANES({{1, 0, -1}, 0}, {{-1, 0, -1}, 0}, {{0, 1, -1}, 0}, {{0, -1, -1}, 0}, {{0, 0, 1}, 3}), /* 45 degrees */
};
/* clang-format on */

static bool write_out(wb_job *job) {
    hull_arrays *a = job->arrays;
    return make_lists(job, &a->points, &a->point_ends, clouds, G_N_ELEMENTS(clouds)) &&
           make_lists(job, &a->planes, &a->plane_ends, brushes, G_N_ELEMENTS(brushes));
}

const wb_edge_case hull_edge_cases[] = {
    {"no solids, or one", .settings = "count=0,1 inputs=6"},
    {"ties and far coordinates",
     .settings = "count=3 inputs=7,17 shape=general,prism,lattice far=0,5000000"},
    {"many corners on a face",
     .settings = "count=2 inputs=10 shape=general,prism given=points,planes"},
    {"other floors", .settings = "count=2 inputs=9 shape=lattice slope=0,90 floor=top"},
    {"hundreds of inputs", .settings = "count=1 inputs=720 shape=general,lattice"},
    {"degenerate solids", .settings = "count=0", write_out},
    {0},
};
