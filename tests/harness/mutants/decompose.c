#include "mutants.h"

#include <string.h>
#include <worldbench/decompose_kernel.h>

typedef enum fault {
    NONE,
    MISSES_POINTS_ON_A_DIAGONAL,
    CLIPS_STRAIGHT_CORNERS,
    OVERLOOKS_A_SHALLOW_DENT,
    SKIPS_A_LONE_TRIANGLE,
    HAS_8_BIT_CORNERS,
    WINDS_CLOCKWISE,
    LOSES_THE_LAST_PIECE,
} fault;

static bool is_ear(fault f, const wb_polygon *o, const uint32_t *left, uint32_t count, uint32_t i) {
    const wb_point2 a = o->points[left[(i + count - 1) % count]];
    const wb_point2 b = o->points[left[i]];
    const wb_point2 c = o->points[left[(i + 1) % count]];
    if (wb_turn(a, b, c) <= 0)
        return f == CLIPS_STRAIGHT_CORNERS && wb_turn(a, b, c) == 0;
    const double least = f == MISSES_POINTS_ON_A_DIAGONAL ? 1 : 0;
    for (uint32_t k = 2; k < count - 1; k++) {
        const wb_point2 p = o->points[left[(i + k) % count]];
        if (wb_turn(a, b, p) >= 0 && wb_turn(b, c, p) >= 0 && wb_turn(c, a, p) >= least)
            return false;
    }
    return true;
}

static bool is_convex(fault f, const wb_polygon *o) {
    const double least = f == OVERLOOKS_A_SHALLOW_DENT ? -0x1p28 : 0;
    for (const wb_point2 *p = o->points; p < o->points + o->count; p++)
        if (wb_turn(p[-1], p[0], p[1]) < least)
            return false;
    return true;
}

/* Clips ears, unless the plan is convex already. */
static uint32_t cut_with(fault f, const wb_polygon *o, uint32_t *corners, uint32_t *ends) {
    uint32_t *left = o->scratch;
    uint32_t count = o->count;
    uint32_t pieces = 0;
    for (uint32_t i = 0; i < count; i++)
        left[i] = i;
    const uint32_t last_count = is_convex(f, o) ? count : 3;
    for (uint32_t i = 0, tries = 0; count > last_count && tries++ < count; i = (i + 1) % count) {
        if (!is_ear(f, o, left, count, i))
            continue;
        for (uint32_t k = 0; k < 3; k++)
            *corners++ = left[(i + count - 1 + (f == WINDS_CLOCKWISE ? 2 - k : k)) % count];
        if (f == HAS_8_BIT_CORNERS)
            corners[-1] &= 0xFF;
        ends[pieces] = 3 * (pieces + 1);
        pieces++;
        count--;
        memmove(left + i, left + i + 1, (count - i) * sizeof *left);
        tries = 0;
    }
    memcpy(corners, left, count * sizeof *left);
    ends[pieces] = 3 * pieces + count;
    return pieces + !(f == LOSES_THE_LAST_PIECE || (f == SKIPS_A_LONE_TRIANGLE && o->count == 3));
}

#define KERNEL(name, fault)                                                                        \
    static uint32_t cut_##fault(const wb_polygon *o, uint32_t *corners, uint32_t *ends) {          \
        return cut_with(fault, o, corners, ends);                                                  \
    }                                                                                              \
    static const wb_kernel fault##_kernel = {                                                      \
        "decompose", name, #fault,                                                                 \
        .functions = &(const wb_decompose_functions){cut_##fault, WB_MAX_PLAN_POINTS}}

KERNEL("faithful", NONE);
KERNEL("mutant-diagonal", MISSES_POINTS_ON_A_DIAGONAL);
KERNEL("mutant-straight", CLIPS_STRAIGHT_CORNERS);
KERNEL("mutant-dent", OVERLOOKS_A_SHALLOW_DENT);
KERNEL("mutant-triangle", SKIPS_A_LONE_TRIANGLE);
KERNEL("mutant-8-bits", HAS_8_BIT_CORNERS);
KERNEL("mutant-clockwise", WINDS_CLOCKWISE);
KERNEL("mutant-last-piece", LOSES_THE_LAST_PIECE);

MUTANTS(&NONE_kernel, &MISSES_POINTS_ON_A_DIAGONAL_kernel, &CLIPS_STRAIGHT_CORNERS_kernel,
        &OVERLOOKS_A_SHALLOW_DENT_kernel, &SKIPS_A_LONE_TRIANGLE_kernel, &HAS_8_BIT_CORNERS_kernel,
        &WINDS_CLOCKWISE_kernel, &LOSES_THE_LAST_PIECE_kernel);
