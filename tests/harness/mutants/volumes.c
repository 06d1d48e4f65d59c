#include "mutants.h"

#include <worldbench/volumes_kernel.h>

typedef enum fault {
    NONE,
    CLOSES_EVERY_WALL,
    SUMS_IN_DOUBLE,
    TAKES_THE_LAST,
    TAKES_THE_LOWEST_ID,
    GIVES_THE_PLACE_AS_ID,
    TESTS_8_FACETS,
    LETS_NAN_IN,
    LOSES_A_RAGGED_TAIL,
    READS_PAST_THE_POINTS,
    KEEPS_THE_FIRST_COUNT,
} fault;

static bool holds(fault f, const wb_shape *shape, wb_vec3 p) {
    for (uint32_t i = 0; i < shape->facet_count && (f != TESTS_8_FACETS || i < 8); i++) {
        const wb_vec3 n = shape->facets[i].normal;
        const double offset = shape->facets[i].offset;
        const double height = f == SUMS_IN_DOUBLE ? wb_dot(wb_widen(n), wb_widen(p))
                                                  : (n.x * p.x + n.y * p.y) + n.z * p.z;
        if (height > offset || (height == offset && f != CLOSES_EVERY_WALL && wb_is_open(n)) ||
            (isnan(height) && f != LETS_NAN_IN))
            return false;
    }
    return true;
}

static wb_status build_with(fault f, wb_scene *state, const wb_scene *scene) {
    const uint32_t before = state->count;
    *state = *scene;
    if (f == KEEPS_THE_FIRST_COUNT && before && before < scene->count)
        state->count = before;
    return WB_OK;
}

static void find_with(fault f, const wb_scene *scene, const wb_vec3 *points, size_t count,
                      uint32_t *ids) {
    if (f == READS_PAST_THE_POINTS)
        (void)*(const volatile float *)&points[count].x;
    for (size_t i = 0; i < (f == LOSES_A_RAGGED_TAIL ? count / 4 * 4 : count); i++) {
        ids[i] = WB_OUTSIDE;
        for (uint32_t place = 0; place < scene->count; place++) {
            const wb_shape *shape = &scene->shapes[place];
            const bool wins =
                !ids[i] || f == TAKES_THE_LAST || (f == TAKES_THE_LOWEST_ID && shape->id < ids[i]);
            if (wins && holds(f, shape, points[i]))
                ids[i] = f == GIVES_THE_PLACE_AS_ID ? place + 1 : shape->id;
        }
    }
}

#define KERNEL(name, fault)                                                                        \
    static wb_status build_##fault(void *state, const wb_scene *scene) {                           \
        return build_with(fault, state, scene);                                                    \
    }                                                                                              \
    static void find_##fault(const void *state, const wb_vec3 *points, size_t n, uint32_t *ids) {  \
        find_with(fault, state, points, n, ids);                                                   \
    }                                                                                              \
    static const wb_kernel fault##_kernel = {                                                      \
        "volumes", name, #fault,                                                                   \
        .functions = &(const wb_volumes_functions){{sizeof(wb_scene), build_##fault, nullptr},     \
                                                   .find = find_##fault}}

KERNEL("faithful", NONE);
KERNEL("mutant-walls", CLOSES_EVERY_WALL);
KERNEL("mutant-double", SUMS_IN_DOUBLE);
KERNEL("mutant-overlaps", TAKES_THE_LAST);
KERNEL("mutant-priorities", TAKES_THE_LOWEST_ID);
KERNEL("mutant-ids", GIVES_THE_PLACE_AS_ID);
KERNEL("mutant-facets", TESTS_8_FACETS);
KERNEL("mutant-nan", LETS_NAN_IN);
KERNEL("mutant-ragged", LOSES_A_RAGGED_TAIL);
KERNEL("mutant-overread", READS_PAST_THE_POINTS);
KERNEL("mutant-stale", KEEPS_THE_FIRST_COUNT);

MUTANTS(&NONE_kernel, &CLOSES_EVERY_WALL_kernel, &SUMS_IN_DOUBLE_kernel, &TAKES_THE_LAST_kernel,
        &TAKES_THE_LOWEST_ID_kernel, &GIVES_THE_PLACE_AS_ID_kernel, &TESTS_8_FACETS_kernel,
        &LETS_NAN_IN_kernel, &LOSES_A_RAGGED_TAIL_kernel, &READS_PAST_THE_POINTS_kernel,
        &KEEPS_THE_FIRST_COUNT_kernel);
