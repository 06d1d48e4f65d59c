#include "mutants.h"

#include <string.h>
#include <worldbench/neighbors_kernel.h>

typedef enum fault {
    NONE,
    LEAVES_OUT_THE_RADIUS,
    BREAKS_TIES_UPWARDS,
    SKIPS_COINCIDENT_UNITS,
    KNOWS_TWO_TEAMS,
    IGNORES_MOVES,
    EXPANDS_THE_SQUARES,
    WRITES_PAST_THE_CAPACITY,
    HAS_8_BIT_IDS,
    LOOKS_ONLY_8_RADII,
} fault;

typedef struct unit {
    wb_vec2 at;
    uint8_t team;
} unit;

typedef struct all_pairs {
    fault fault;
    uint32_t count;
    float radius;
    unit units[];
} all_pairs;

static wb_status build_with(fault f, wb_context *context, const wb_neighbors_job *job,
                            void **state) {
    all_pairs *s = *state = wb_scratch(context, 0, sizeof *s + job->count * sizeof(unit));
    if (!s)
        return WB_OUT_OF_MEMORY;
    *s = (all_pairs){f, job->count, job->radius};
    for (uint32_t i = 0; i < job->count; i++)
        s->units[i] = (unit){job->positions[i], job->teams ? job->teams[i] : 0};
    return WB_OK;
}

static void move(void *state, const wb_vec2 *positions) {
    all_pairs *s = state;
    for (uint32_t i = 0; s->fault != IGNORES_MOVES && i < s->count; i++)
        s->units[i].at = positions[i];
}

static bool is_within(const all_pairs *s, wb_vec2 a, wb_vec2 b, float radius) {
    if (s->fault == EXPANDS_THE_SQUARES)
        return (a.x * a.x + a.y * a.y) + (b.x * b.x + b.y * b.y) - 2 * (a.x * b.x + a.y * b.y) <=
               radius * radius;
    const float distance = wb_distance(a, b);
    return s->fault == LEAVES_OUT_THE_RADIUS ? distance < radius * radius
                                             : distance <= radius * radius;
}

/* Without a branch: the item is written in any case, and counted if it is wanted. */
static void add(const all_pairs *s, wb_sink *sink, const void *item, size_t bytes, bool is_wanted) {
    if (sink->count < sink->capacity || s->fault == WRITES_PAST_THE_CAPACITY)
        memcpy((char *)sink->items + sink->count * bytes, item, bytes);
    sink->count += is_wanted;
}

static wb_status pairs(void *state, float radius, wb_sink *sink) {
    const all_pairs *s = state;
    for (uint32_t a = 0; a < s->count; a++) {
        for (uint32_t b = 0; b < a; b++) {
            const bool is_skipped = s->fault == SKIPS_COINCIDENT_UNITS &&
                                    wb_distance(s->units[a].at, s->units[b].at) == 0;
            add(s, sink, &(wb_pair){a, b}, sizeof(wb_pair),
                !is_skipped && is_within(s, s->units[a].at, s->units[b].at, radius));
        }
    }
    return WB_OK;
}

static wb_status candidates(void *state, wb_vec2, float, wb_sink *sink) {
    const all_pairs *s = state;
    for (uint32_t id = 0; id < s->count; id++)
        add(s, sink, &id, sizeof id, true);
    return WB_OK;
}

static wb_status within(void *state, const wb_queries *queries, wb_span *spans, wb_sink *sink) {
    const all_pairs *s = state;
    for (size_t i = 0; i < queries->count; i++) {
        const wb_vec2 at = queries->points ? queries->points[i] : s->units[i].at;
        const float radius = queries->radii ? queries->radii[i] : queries->radius;
        const size_t first = sink->count;
        for (uint32_t id = 0; id < s->count; id++)
            add(s, sink, &(uint32_t){s->fault == HAS_8_BIT_IDS ? id % 256 : id}, sizeof id,
                is_within(s, at, s->units[id].at, radius));
        spans[i] = (wb_span){(uint32_t)first, (uint32_t)(sink->count - first)};
    }
    return WB_OK;
}

static wb_status nearest(void *state, const wb_queries *queries, uint32_t *ids) {
    const all_pairs *s = state;
    const int team_bits = s->fault == KNOWS_TWO_TEAMS ? 1 : 255;
    for (size_t i = 0; i < queries->count; i++) {
        const unit from =
            queries->points ? (unit){queries->points[i], queries->teams[i]} : s->units[i];
        float range = queries->radii ? queries->radii[i] : queries->radius;
        if (s->fault == LOOKS_ONLY_8_RADII)
            range = fminf(range, 8 * s->radius);
        float least = range * range;
        ids[i] = WB_NO_UNIT;
        for (uint32_t id = 0; id < s->count; id++) {
            const float distance = wb_distance(from.at, s->units[id].at);
            const bool wins_ties = ids[i] == WB_NO_UNIT || s->fault == BREAKS_TIES_UPWARDS;
            if ((s->units[id].team ^ from.team) & team_bits &&
                (distance < least || (distance == least && wins_ties))) {
                least = distance;
                ids[i] = id;
            }
        }
    }
    return WB_OK;
}

#define KERNEL(name, fault)                                                                        \
    static wb_status build_##fault(wb_context *c, const wb_neighbors_job *job, void **state) {     \
        return build_with(fault, c, job, state);                                                   \
    }                                                                                              \
    static const wb_kernel fault##_kernel = {                                                      \
        "neighbors", name, #fault,                                                                 \
        .functions = &(const wb_neighbors_functions){build_##fault, move, pairs, within, nearest,  \
                                                     candidates, nullptr}}

KERNEL("faithful", NONE);
KERNEL("mutant-boundary", LEAVES_OUT_THE_RADIUS);
KERNEL("mutant-ties", BREAKS_TIES_UPWARDS);
KERNEL("mutant-coincident", SKIPS_COINCIDENT_UNITS);
KERNEL("mutant-teams", KNOWS_TWO_TEAMS);
KERNEL("mutant-moves", IGNORES_MOVES);
KERNEL("mutant-far", EXPANDS_THE_SQUARES);
KERNEL("mutant-capacity", WRITES_PAST_THE_CAPACITY);
KERNEL("mutant-8-bit-ids", HAS_8_BIT_IDS);
KERNEL("mutant-range", LOOKS_ONLY_8_RADII);

MUTANTS(&NONE_kernel, &LEAVES_OUT_THE_RADIUS_kernel, &BREAKS_TIES_UPWARDS_kernel,
        &SKIPS_COINCIDENT_UNITS_kernel, &KNOWS_TWO_TEAMS_kernel, &IGNORES_MOVES_kernel,
        &EXPANDS_THE_SQUARES_kernel, &WRITES_PAST_THE_CAPACITY_kernel, &HAS_8_BIT_IDS_kernel,
        &LOOKS_ONLY_8_RADII_kernel);
