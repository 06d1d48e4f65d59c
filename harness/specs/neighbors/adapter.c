/* The spec `neighbors` for the harness: its four phases. */
#include "specs/neighbors/neighbors.h"

#include <stdlib.h>
#include <string.h>

/* Past this, one call of `reference` takes seconds. */
constexpr int MOST_UNITS_FOR_REFERENCE = 30000;

typedef struct session {
    wb_options options;
    battle *battles;
    wb_neighbors *index;
    size_t indexed; /* the world that the index holds for the phases without a build, from 1 */
    wb_status trouble;
    wb_vec2 *moved;
    findings found;
} session;

static size_t units(const void *opened) {
    return ((const session *)opened)->battles->units.count;
}

static void close_session(void *opened) {
    session *s = opened;
    wb_neighbors_destroy(s->index);
    free(s->moved);
    free(s->found.pairs);
    free(s->found.spans);
    free(s->found.ids);
    free(s->found.nearest);
    g_free(s->battles);
    g_free(s);
}

static void *open_session(const spec_setup *setup, GError **error) {
    session *s = g_new0(session, 1);
    findings *f = &s->found;
    s->options = setup->options;
    s->battles = g_new(battle, setup->world_count);
    for (size_t i = 0; i < setup->world_count; i++) {
        s->battles[i] = battle_of(setup->params, &setup->worlds[i]);
        for (size_t first = 0; first <= ANSWER_AFTER_MOVING; first += ANSWER_AFTER_MOVING) {
            const array *right = setup->answers[i].arrays + first;
            const size_t pairs = digests_total(&right[ANSWER_PARTNERS]) / 2;
            const size_t ids = digests_total(&right[ANSWER_WITHIN]);
            f->pair_capacity = MAX(f->pair_capacity, pairs);
            f->id_capacity = MAX(f->id_capacity, ids);
        }
    }
    if ((s->moved = setup->allocate(units(s) * sizeof *s->moved, &s->options, error)) &&
        (f->pairs = setup->allocate(f->pair_capacity * sizeof *f->pairs, &s->options, error)) &&
        (f->spans = setup->allocate(units(s) * sizeof *f->spans, &s->options, error)) &&
        (f->ids = setup->allocate(f->id_capacity * sizeof *f->ids, &s->options, error)) &&
        (f->nearest = setup->allocate(units(s) * sizeof *f->nearest, &s->options, error)))
        return s;
    close_session(s);
    return nullptr;
}

static const char *declines(const void *opened) {
    const session *s = opened;
    return g_str_equal(s->options.descriptor->name, "reference") &&
                   units(s) > MOST_UNITS_FOR_REFERENCE
               ? "all pairs of over 30,000 units would take too long"
               : nullptr;
}

static wb_status create(void *opened) {
    session *s = opened;
    return wb_neighbors_create(&s->options, &s->index);
}

static void poison(void *opened) {
    findings *f = &((session *)opened)->found;
    memset(f->pairs, 0xDB, f->pair_capacity * sizeof *f->pairs);
    memset(f->spans, 0xDB, units(opened) * sizeof *f->spans);
    memset(f->ids, 0xDB, f->id_capacity * sizeof *f->ids);
    memset(f->nearest, 0xDB, units(opened) * sizeof *f->nearest);
    f->pair_count = f->id_count = SIZE_MAX;
}

/* The buffers hold the right answer, so more than fits is a wrong one, for the checker to name. */
static wb_status unless_full(wb_status status) {
    return status == WB_NO_ROOM ? WB_OK : status;
}

static wb_status ask_pairs(session *s, const battle *b) {
    findings *f = &s->found;
    return unless_full(
        wb_neighbors_pairs(s->index, b->radius, f->pairs, f->pair_capacity, &f->pair_count));
}

static wb_status build_without_teams(session *s, const battle *b) {
    return wb_neighbors_build(s->index, &(wb_units){b->units.positions, .count = b->units.count},
                              b->radius, 0);
}

static wb_status pairs(void *opened, size_t world) {
    session *s = opened;
    const wb_status status = build_without_teams(s, &s->battles[world]);
    return status == WB_OK ? ask_pairs(s, &s->battles[world]) : status;
}

static void index_world(void *opened, size_t world) {
    session *s = opened;
    const battle *b = &s->battles[world];
    if (s->indexed != world + 1)
        s->trouble = wb_neighbors_build(s->index, &b->units, b->radius, 0);
    s->indexed = world + 1;
}

static wb_status within(void *opened, size_t world) {
    session *s = opened;
    findings *f = &s->found;
    return s->trouble != WB_OK
               ? s->trouble
               : unless_full(wb_neighbors_within(s->index, &s->battles[world].avoiding, f->spans,
                                                 f->ids, f->id_capacity, &f->id_count));
}

static wb_status nearest(void *opened, size_t world) {
    session *s = opened;
    return s->trouble != WB_OK
               ? s->trouble
               : wb_neighbors_nearest(s->index, &s->battles[world].targeting, s->found.nearest);
}

static wb_status tick(void *opened, size_t world) {
    session *s = opened;
    const battle *b = &s->battles[world];
    wb_status status = wb_neighbors_build(s->index, &b->units, b->radius, b->step);
    if (status == WB_OK && b->step > 0) {
        battle_move(b, s->moved);
        status = wb_neighbors_move(s->index, s->moved, 0);
    }
    status = status == WB_OK ? ask_pairs(s, b) : status;
    status = status == WB_OK ? within(s, world) : status;
    return status == WB_OK ? nearest(s, world) : status;
}

static bool verify_pairs(void *opened, const bundle *answer, GError **error) {
    return check_pairs(&answer->arrays[ANSWER_PARTNERS], &((session *)opened)->found, error);
}

static bool verify_within(void *opened, const bundle *answer, GError **error) {
    return check_within(&answer->arrays[ANSWER_WITHIN], &((session *)opened)->found, error);
}

static bool verify_nearest(void *opened, const bundle *answer, GError **error) {
    return check_nearest(&answer->arrays[ANSWER_NEAREST], &((session *)opened)->found, error);
}

static bool verify_tick(void *opened, const bundle *answer, GError **error) {
    const array *right = answer->arrays + ANSWER_AFTER_MOVING;
    const findings *f = &((session *)opened)->found;
    return check_pairs(&right[ANSWER_PARTNERS], f, error) &&
           check_within(&right[ANSWER_WITHIN], f, error) &&
           check_nearest(&right[ANSWER_NEAREST], f, error);
}

static size_t pair_bytes(const void *opened) {
    return units(opened) * sizeof(wb_vec2) +
           ((const session *)opened)->found.pair_capacity * sizeof(wb_pair);
}

static size_t within_bytes(const void *opened) {
    return units(opened) * (sizeof(wb_vec2) + sizeof(float) + sizeof(wb_span)) +
           ((const session *)opened)->found.id_capacity * sizeof(uint32_t);
}

static size_t nearest_bytes(const void *opened) {
    return units(opened) * sizeof(uint32_t);
}

static size_t tick_bytes(const void *opened) {
    return pair_bytes(opened) + within_bytes(opened) + nearest_bytes(opened);
}

static double least_bytes(const json_t *, double world_bytes) {
    return world_bytes;
}

const spec neighbors_spec = {
    .name = "neighbors",
    .summary = "find the units that are near each other, or near a point",
    .world_kinds = {&units_kind},
    .default_world = "uniform",
    .params = neighbors_params,
    .phases =
        (const spec_phase[]){
            {"pairs", "units", units, pair_bytes, .run = pairs, poison, verify_pairs},
            {"radius", "queries", units, within_bytes, index_world, within, poison,
             .check = verify_within},
            {"nearest", "queries", units, nearest_bytes, index_world, nearest, poison,
             .check = verify_nearest},
            {"tick", "units", units, tick_bytes, .run = tick, poison, verify_tick},
            {0}},
    .prepare = neighbors_prepare,
    .least_bytes = least_bytes,
    .make_answer = neighbors_answer,
    .how_checked = neighbors_how_checked,
    .open = open_session,
    .declines = declines,
    .create = create,
    .close = close_session,
    .solve = neighbors_solve,
};
