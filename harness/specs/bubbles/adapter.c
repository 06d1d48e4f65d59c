/* The spec `bubbles` for the harness. */
#include "generators/generator.h"
#include "specs/bubbles/bubbles.h"

#include <stdlib.h>

static const param params[] = {
    {"stagger", PARAM_CHOICE, "odd-rows", "which rows are shifted right",
     .choices = PARAM_CHOICES("odd-rows", "even-rows")},
    {"fates", PARAM_INTEGER, "1", "write each cell's fate; with 0, only count",
     .choices = PARAM_CHOICES("0", "1")},
    {0},
};

constexpr int SHOTS = BOARDS_ARRAYS;

/* The arrays of an answer: fates and tallies without the shots, and then with them. */
constexpr int ANSWER_ARRAYS_PER_PHASE = 2;

typedef struct session {
    spec_setup setup;
    wb_bubbles *solver;
    wb_boards boards;
    uint8_t *fates;
    wb_bubble_tally *tallies;
} session;

wb_boards bubbles_boards(const json_t *values, const bundle *world) {
    wb_boards boards = boards_view(world);
    boards.stagger = (wb_stagger)param_choice(params, values, "stagger");
    return boards;
}

/* At the first empty cell after a random one, in the colour of a bubble beside it, as a player
 * would. */
static void aim(const wb_boards *boards, const uint8_t *cells, random_stream *stream,
                wb_shot *shot) {
    const size_t count = (size_t)boards->width * boards->height;
    const size_t start = random_below(stream, count);
    for (size_t tried = 0; tried < count && !shot->colour; tried++) {
        const size_t i = (start + tried) % count;
        const uint8_t above = i >= boards->width ? cells[i - boards->width] : 0;
        shot->cell = (wb_cell){(uint32_t)(i % boards->width), (uint32_t)(i / boards->width)};
        if (!cells[i])
            shot->colour = above ? above : i && cells[i - 1] ? cells[i - 1] : 1;
    }
}

static bool prepare(const json_t *values, const world_kind *kind, bundle *world, GError **error) {
    if (kind != &boards_kind && !boards_from_grid(world, 1, error))
        return false;
    const wb_boards boards = boards_view(world);
    const array *added = bundle_add(world, boards.count, 1, sizeof(wb_shot), error);
    if (!added)
        return false;
    /* The padding is hashed too. */
    wb_shot *shots = memset(added->data, 0, array_bytes(added));
    random_stream stream = second_random_from(values);
    for (size_t i = 0; i < boards.count; i++)
        aim(&boards, boards.cells + i * boards.width * boards.height, &stream, &shots[i]);
    return true;
}

static bool make_answer(const json_t *values, const bundle *world, bundle *answer, GError **error) {
    const wb_boards boards = bubbles_boards(values, world);
    wb_options options = wb_default_options();
    options.kernel = "reference";
    g_autoptr(wb_bubbles) solver = nullptr;
    const array *a = answer->arrays;
    for (int phase = 0; phase < 2; phase++)
        if (!bubbles_add_output(answer, &boards, error))
            return false;
    return succeeded(wb_bubbles_create(&options, &solver), error) &&
           succeeded(wb_bubbles_anchor(solver, &boards, a[0].data, a[1].data), error) &&
           succeeded(wb_bubbles_shoot(solver, &boards, world->arrays[SHOTS].data, boards.count,
                                      a[2].data, a[3].data),
                     error);
}

static size_t cells(const void *opened) {
    const wb_boards *boards = &((const session *)opened)->boards;
    return boards->count * boards->width * boards->height;
}

static void close_session(void *opened) {
    session *s = opened;
    wb_bubbles_destroy(s->solver);
    free(s->fates);
    free(s->tallies);
    g_free(s);
}

static void *open_session(const spec_setup *setup, GError **error) {
    session *s = g_new0(session, 1);
    s->setup = *setup;
    s->boards = bubbles_boards(setup->params, setup->worlds);
    s->tallies = setup->allocate(s->boards.count * sizeof *s->tallies, &setup->options, error);
    if (s->tallies && (!json_integer_at(setup->params, "fates") ||
                       (s->fates = setup->allocate(cells(s), &setup->options, error))))
        return s;
    close_session(s);
    return nullptr;
}

static wb_status create(void *opened) {
    session *s = opened;
    return wb_bubbles_create(&s->setup.options, &s->solver);
}

static size_t data_bytes(const void *opened) {
    const session *s = opened;
    return cells(s) * (s->fates ? 2 : 1) + s->boards.count * sizeof *s->tallies;
}

static wb_status anchor(void *opened, size_t world) {
    session *s = opened;
    s->boards.cells = s->setup.worlds[world].arrays[BOARDS_CELLS].data;
    return wb_bubbles_anchor(s->solver, &s->boards, s->fates, s->tallies);
}

static wb_status shoot(void *opened, size_t world) {
    session *s = opened;
    const array *arrays = s->setup.worlds[world].arrays;
    s->boards.cells = arrays[BOARDS_CELLS].data;
    return wb_bubbles_shoot(s->solver, &s->boards, arrays[SHOTS].data, s->boards.count, s->fates,
                            s->tallies);
}

static void poison(void *opened) {
    session *s = opened;
    memset(s->tallies, 0xDB, s->boards.count * sizeof *s->tallies);
    if (s->fates)
        memset(s->fates, 0xDB, cells(s));
}

static bool check_anchor(void *opened, const bundle *answer, GError **error) {
    const session *s = opened;
    return bubbles_check(answer->arrays, s->fates, s->tallies, error);
}

static bool check_shot(void *opened, const bundle *answer, GError **error) {
    const session *s = opened;
    return bubbles_check(answer->arrays + ANSWER_ARRAYS_PER_PHASE, s->fates, s->tallies, error);
}

static double least_bytes(const json_t *, double world_bytes) {
    return world_bytes / 2;
}

const spec bubbles_spec = {
    .name = "bubbles",
    .summary = "pop and drop the bubbles of a hex board",
    .world_kinds = {&boards_kind, &grid_kind},
    .default_world = "board",
    .params = params,
    .phases =
        (const spec_phase[]){
            {"anchor", "cells", cells, data_bytes, .run = anchor, poison, check_anchor},
            {"shot", "cells", cells, data_bytes, .run = shoot, poison, check_shot},
            {0}},
    .prepare = prepare,
    .least_bytes = least_bytes,
    .make_answer = make_answer,
    .open = open_session,
    .create = create,
    .close = close_session,
    .solve = bubbles_solve,
};
