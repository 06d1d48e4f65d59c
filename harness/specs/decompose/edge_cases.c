#include "specs/common/lists.h"
#include "specs/decompose/decompose.h"

#define PLAN(...) LIST_OF(wb_point2, __VA_ARGS__)

/* clang-format off */
static const item_list plans[] = {
    {},
    PLAN({0, 0}, {0.1, 0.2}, {0.3, 0.6}),
    PLAN({0, 0}, {1, NAN}, {0, 1}),
    PLAN({0, 0}, {4, 0}, {2, 0}, {2, 2}),                 /* it folds back */
    PLAN({0, 0}, {0, 0}, {4, 4}, {4, 0}, {0, 1}),         /* it crosses itself */
    PLAN({0, 0}, {4, 0}, {4, 4}, {2, 0}, {0, 4}),         /* it touches itself */
    PLAN({0, 0}, {0, 3}, {4, 0}),                         /* clockwise */
    PLAN({0, 0}, {5e5, 0}, {5e5, 9}, {25e4, 8}, {0, 9}),  /* a dent of one part in 500,000 */
    PLAN({0, 0}, {1, 0}, {4, 0}, {4, 0}, {4, 2}, {2, 2}, {2, 4}, {0, 4}, {0, 0}), /* spare points */
    PLAN({0, 0}, {4, 0}, {4, 4}, {2, 2}, {0, 4}),         /* a corner on both diagonals */
    PLAN({0, 0}, {20, 0}, {20, 9}, {11, 9}, {10, 1}, {9, 9}, {0, 9}), /* a notch that needs two cuts */
};
/* clang-format on */

static bool write_out(wb_job *job) {
    decompose_arrays *a = job->arrays;
    return make_lists(job, &a->outlines, &a->outline_ends, plans, sizeof plans / sizeof *plans);
}

const wb_edge_case decompose_edge_cases[] = {
    {"no plans", .settings = "count=0"},
    {"degenerate plans", .settings = "count=0", write_out},
    {"every outline", .settings = "count=2 vertices=8,36 outline=rooms,cavern,star,comb,spiral"},
    {"walls that rounding has bent",
     .settings = "count=3 vertices=12 wall_points=2 turned=1 rounding=float32,decimals far=0,4000"},
    {"far coordinates", .settings = "count=2 vertices=20 turned=0.5 far=5000000"},
    {"over 256 points", .settings = "count=1 vertices=260 outline=cavern,comb"},
    {0},
};
