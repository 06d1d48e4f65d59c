#include "mutants.h"

#include <worldbench/raycast_kernel.h>

typedef enum fault {
    NONE,
    IGNORES_THE_START,
    IGNORES_THE_END,
    IGNORES_AFTER,
    HITS_THE_WALL_IT_STARTS_ON,
    SKIPS_PARALLEL_FACETS,
    CLOSES_EVERY_WALL,
    MISSES_EDGES,
    TAKES_THE_LAST_SIDE,
    KEEPS_THE_FIRST_OF_A_TIE,
    CLIPS_BY_8_FACETS,
} fault;

static void intersect(fault f, const wb_shape *shape, uint32_t place, const wb_ray *ray,
                      wb_intersection *best) {
    wb_intersection in = {-HUGE_VAL, place, .after = best->after};
    wb_intersection out = {HUGE_VAL, place, .is_leaving = true, .after = best->after};
    for (uint32_t i = 0; i < shape->facet_count && (f != CLIPS_BY_8_FACETS || i < 8); i++) {
        const wb_vec3 n = shape->facets[i].normal;
        const double depth = shape->facets[i].offset - wb_dot(wb_widen(n), wb_widen(ray->origin));
        const double rate = wb_dot(wb_widen(n), wb_widen(ray->direction));
        if (rate == 0 && f != SKIPS_PARALLEL_FACETS &&
            (depth < 0 || (depth == 0 && f != CLOSES_EVERY_WALL && wb_is_open(n))))
            return;
        const double t = depth / rate;
        wb_intersection *way = rate < 0 ? &in : &out;
        if ((rate < 0 && t > in.t) || (rate > 0 && t < out.t) ||
            (f == TAKES_THE_LAST_SIDE && rate != 0 && t == way->t)) {
            way->t = t;
            way->side = i;
        }
    }
    if (in.t > out.t || (f == MISSES_EDGES && in.t == out.t))
        return;
    const bool is_on_wall = f == HITS_THE_WALL_IT_STARTS_ON && in.t == ray->start && !in.after;
    const wb_intersection hit = is_on_wall || wb_is_ahead(&in, ray) ? in : out;
    const bool is_better = f == KEEPS_THE_FIRST_OF_A_TIE && best->shape != WB_NO_SHAPE
                               ? hit.t < best->t
                               : wb_is_better(hit.t, hit.is_leaving, place, best);
    if ((is_on_wall || wb_is_ahead(&hit, ray)) && is_better)
        *best = hit;
}

static void cast_with(fault f, const wb_scene *scene, const wb_ray *rays, size_t count,
                      wb_intersection *nearest) {
    for (size_t i = 0; i < count; i++) {
        wb_ray ray = rays[i];
        const wb_intersection *after = nearest[i].after;
        if (f == IGNORES_THE_START)
            ray.start = 0;
        if (f == IGNORES_THE_END)
            nearest[i].t = HUGE_VAL;
        if (f == IGNORES_AFTER)
            nearest[i].after = nullptr;
        for (uint32_t place = 0; place < scene->count; place++)
            intersect(f, &scene->shapes[place], place, &ray, &nearest[i]);
        nearest[i].after = after;
    }
}

static wb_status build(void *state, const wb_scene *scene) {
    *(wb_scene *)state = *scene;
    return WB_OK;
}

#define KERNEL(name, fault)                                                                        \
    static void cast_##fault(const void *s, const wb_ray *rays, size_t n, wb_intersection *best) { \
        cast_with(fault, s, rays, n, best);                                                        \
    }                                                                                              \
    static const wb_kernel fault##_kernel = {                                                      \
        "raycast", name, #fault,                                                                   \
        .functions =                                                                               \
            &(const wb_raycast_functions){{sizeof(wb_scene), build, nullptr}, cast_##fault}}

KERNEL("faithful", NONE);
KERNEL("mutant-start", IGNORES_THE_START);
KERNEL("mutant-end", IGNORES_THE_END);
KERNEL("mutant-after", IGNORES_AFTER);
KERNEL("mutant-own-wall", HITS_THE_WALL_IT_STARTS_ON);
KERNEL("mutant-parallel", SKIPS_PARALLEL_FACETS);
KERNEL("mutant-walls", CLOSES_EVERY_WALL);
KERNEL("mutant-edges", MISSES_EDGES);
KERNEL("mutant-sides", TAKES_THE_LAST_SIDE);
KERNEL("mutant-ties", KEEPS_THE_FIRST_OF_A_TIE);
KERNEL("mutant-facets", CLIPS_BY_8_FACETS);

MUTANTS(&NONE_kernel, &IGNORES_THE_START_kernel, &IGNORES_THE_END_kernel, &IGNORES_AFTER_kernel,
        &HITS_THE_WALL_IT_STARTS_ON_kernel, &SKIPS_PARALLEL_FACETS_kernel,
        &CLOSES_EVERY_WALL_kernel, &MISSES_EDGES_kernel, &TAKES_THE_LAST_SIDE_kernel,
        &KEEPS_THE_FIRST_OF_A_TIE_kernel, &CLIPS_BY_8_FACETS_kernel);
