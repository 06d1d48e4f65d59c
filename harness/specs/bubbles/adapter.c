/* The spec `bubbles`. The contract leaves one right answer, which the oracle finds by flood fills.
 */
#include "boards.h"
#include "module/job.h"
#include "specs/common/adjacency.h"

static const param params[] = {
    {"stagger", WB_PARAM_CHOICE, "odd-rows", "which rows are shifted right",
     .choices = WB_CHOICES("odd-rows", "even-rows")},
    {"fates", WB_PARAM_INTEGER, "1", "write each cell's fate; with 0, only count",
     .choices = WB_CHOICES("0", "1")},
    {0},
};

typedef struct bubbles_arrays {
    wb_array cells, boards, shots, anchors; /* only edge cases have the last */
    wb_array anchor_fates, anchor_tallies, shot_fates, shot_tallies; /* right for each phase */
    wb_array fates, tallies;                                         /* no fates with fates=0 */
} bubbles_arrays;

static const wb_array_info arrays[] = {
    WB_ARRAY(bubbles_arrays, cells, uint8_t, WB_INPUT | WB_STRIDED),
    WB_ARRAY(bubbles_arrays, boards, uint8_t, WB_INPUT),
    WB_ARRAY(bubbles_arrays, shots, wb_shot, WB_INPUT),
    WB_ARRAY(bubbles_arrays, anchors, uint8_t, WB_INPUT),
    WB_ARRAY(bubbles_arrays, anchor_fates, uint8_t, WB_ANSWER),
    WB_ARRAY(bubbles_arrays, anchor_tallies, wb_bubble_tally, WB_ANSWER),
    WB_ARRAY(bubbles_arrays, shot_fates, uint8_t, WB_ANSWER),
    WB_ARRAY(bubbles_arrays, shot_tallies, wb_bubble_tally, WB_ANSWER),
    WB_ARRAY(bubbles_arrays, fates, uint8_t, WB_OUTPUT),
    WB_ARRAY(bubbles_arrays, tallies, wb_bubble_tally, WB_OUTPUT),
    {0},
};

typedef struct state {
    wb_bubbles *solver;
    wb_stagger stagger;
} state;

/* A grid is taken as one board. A shot is at the first empty cell after a random one, in the colour
 * of a bubble beside it, as a player's would be. */
static bool prepare(wb_job *job) {
    bubbles_arrays *a = job->arrays;
    if ((!a->boards.data && !wb_make(job, &a->boards, 1, 0)) ||
        !wb_make(job, &a->shots, a->boards.rows, 1))
        return false;
    random_stream stream = second_random_from(job_params(job));
    const size_t width = a->cells.columns;
    const size_t count = array_bytes(&a->cells) / a->boards.rows;
    for (size_t board = 0; board < a->boards.rows; board++) {
        const uint8_t *cells = (const uint8_t *)a->cells.data + board * count;
        wb_shot *shot = wb_row(&a->shots, board);
        const size_t start = random_below(&stream, count);
        for (size_t tried = 0; tried < count && !shot->colour; tried++) {
            const size_t i = (start + tried) % count;
            const uint8_t above = i >= width ? cells[i - width] : 0;
            const uint8_t before = i > 0 ? cells[i - 1] : 0;
            shot->cell = (wb_cell){(uint32_t)(i % width), (uint32_t)(i / width)};
            if (!cells[i])
                shot->colour = above ? above : MAX(before, 1);
        }
    }
    return true;
}

static wb_status create(wb_job *job) {
    state *s = job->state;
    s->stagger = (wb_stagger)wb_choice(job, "stagger");
    return wb_bubbles_create(&job->options, &s->solver);
}

static void destroy(wb_job *job) {
    wb_bubbles_destroy(((state *)job->state)->solver);
}

/* A call on one small board is so short that a division would show in its time. */
static inline wb_boards boards_of(const bubbles_arrays *a, const state *s) {
    const size_t height = a->boards.rows > 1 ? a->cells.rows / a->boards.rows : a->cells.rows;
    return (wb_boards){
        a->cells.data,   (uint32_t)a->cells.columns, (uint32_t)height, a->boards.rows,
        a->cells.stride, .stagger = s->stagger,      a->anchors.data};
}

static wb_status anchor(wb_job *job) {
    const bubbles_arrays *a = job->arrays;
    const state *s = job->state;
    const wb_boards boards = boards_of(a, s);
    return wb_bubbles_anchor(s->solver, &boards, a->fates.data, a->tallies.data);
}

static wb_status shoot(wb_job *job) {
    const bubbles_arrays *a = job->arrays;
    const state *s = job->state;
    const wb_boards boards = boards_of(a, s);
    return wb_bubbles_shoot(s->solver, &boards, a->shots.data, a->shots.rows, a->fates.data,
                            a->tallies.data);
}

static bool add_anchors(wb_job *job) {
    bubbles_arrays *a = job->arrays;
    if (!wb_make(job, &a->anchors, a->cells.rows / a->boards.rows, a->cells.columns))
        return false;
    for (size_t i = 0; i < array_bytes(&a->anchors); i++)
        ((uint8_t *)a->anchors.data)[i] = wb_random(job) % 16 ? 0 : (uint8_t)wb_random(job);
    return true;
}

/* Widths are round the size of a word, and counts round those of vectors and blocks. */
static const wb_edge_case edge_cases[] = {
    {"no cells", .settings = "width=0,5 height=0,5"},
    {"no bubbles, or no room for a shot", .settings = "width=1,70 height=1,3 fill=0,1 colours=1"},
    {"ragged rows", .settings = "width=1,7,33,63,64,65,130 height=2,17 count=3 colours=2 "
                                "stagger=odd-rows,even-rows"},
    {"batches", .settings = "count=9,67 height=5,12,30 fill=0.6 colours=3 fates=0,1"},
    {"any colours, on threads", .settings = "count=515 colours=255"},
    {"anchors anywhere", .settings = "width=9,67 count=1,9 fill=0.5", .alter_inputs = add_anchors},
    {"a long way round", "spiral", .settings = "width=8,131 height=150 stagger=odd-rows,even-rows"},
    {0},
};

/* One board's answer, into fates and a tally that are all zeros at first. */
static void settle(const uint8_t *anchors, wb_array board, wb_shot shot, wb_stagger stagger,
                   uint8_t *fates, wb_bubble_tally *tally) {
    const wb_adjacency hexes = {WB_CONNECT_HEX, stagger, WB_WRAP_NONE};
    const size_t count = board.rows * board.columns;
    const size_t target = shot.cell.y * board.columns + shot.cell.x;
    const uint8_t *colours = board.data;
    g_autofree uint8_t *open = board.data = g_malloc(count);
    g_autofree uint32_t *groups = g_new0(uint32_t, count);
    for (size_t i = 0; i < count; i++)
        open[i] = shot.colour && (i == target || colours[i] == shot.colour);
    oracle_label(&board, hexes, groups);
    for (size_t i = 0; i < count; i++)
        tally->popped += open[i] && groups[i] == groups[target];
    if (tally->popped < WB_POPPING_GROUP)
        tally->popped = 0;
    for (size_t i = 0; i < count; i++) {
        if (tally->popped && groups[i] == groups[target])
            fates[i] = WB_BUBBLE_POPS;
        open[i] = (open[i] || colours[i]) && fates[i] != WB_BUBBLE_POPS;
    }
    g_autofree uint32_t *regions = g_new0(uint32_t, count);
    g_autofree bool *hangs = g_new0(bool, (size_t)oracle_label(&board, hexes, regions) + 1);
    for (size_t i = 0; i < count; i++)
        hangs[regions[i]] |= anchors ? anchors[i] != 0 : i < board.columns;
    for (size_t i = 0; i < count; i++) {
        if (open[i] && !hangs[regions[i]]) {
            fates[i] = WB_BUBBLE_DROPS;
            tally->dropped++;
        }
    }
}

static bool answer_phase(wb_job *job, const wb_shot *shots, wb_array *fates, wb_array *tallies) {
    const bubbles_arrays *a = job->arrays;
    const wb_stagger stagger = (wb_stagger)wb_choice(job, "stagger");
    if (!wb_make(job, fates, a->cells.rows, a->cells.columns) ||
        !wb_make(job, tallies, a->boards.rows, 1))
        return false;
    wb_array board = a->cells;
    board.rows /= a->boards.rows;
    for (size_t i = 0; i < a->boards.rows; i++) {
        board.data = wb_row(&a->cells, i * board.rows);
        settle(a->anchors.data, board, shots ? shots[i] : (wb_shot){}, stagger,
               wb_row(fates, i * board.rows), wb_row(tallies, i));
    }
    return true;
}

static bool answer(wb_job *job) {
    bubbles_arrays *a = job->arrays;
    return answer_phase(job, nullptr, &a->anchor_fates, &a->anchor_tallies) &&
           answer_phase(job, a->shots.data, &a->shot_fates, &a->shot_tallies) &&
           wb_make(job, &a->tallies, a->boards.rows, 1) &&
           (wb_number(job, "fates") == 0 ||
            wb_make(job, &a->fates, a->cells.rows, a->cells.columns));
}

static bool check(wb_job *job, const wb_array *fates, const wb_array *tallies) {
    const bubbles_arrays *a = job->arrays;
    return (!a->fates.data || wb_expect_equal(job, &a->fates, fates, fates->rows, "fate")) &&
           wb_expect_equal(job, &a->tallies, tallies, tallies->rows, "tally");
}

static bool check_anchor(wb_job *job) {
    const bubbles_arrays *a = job->arrays;
    return check(job, &a->anchor_fates, &a->anchor_tallies);
}

static bool check_shot(wb_job *job) {
    const bubbles_arrays *a = job->arrays;
    return check(job, &a->shot_fates, &a->shot_tallies);
}

/* Saves the bubbles that float, as a mask or on a picture of the boards. */
static bool solve(wb_job *job, const char *path) {
    bubbles_arrays *a = job->arrays;
    if ((path && !wb_make(job, &a->fates, a->cells.rows, a->cells.columns)) ||
        !wb_make(job, &a->tallies, a->boards.rows, 1) || !wb_succeeded(job, anchor(job)))
        return false;
    const wb_boards boards = boards_of(a, job->state);
    double floating = 0;
    for (size_t i = 0; i < boards.count; i++)
        floating += ((const wb_bubble_tally *)a->tallies.data)[i].dropped;
    wb_report(job, "width", boards.width, nullptr);
    wb_report(job, "height", boards.height, nullptr);
    wb_report(job, "boards", (double)boards.count, nullptr);
    wb_report(job, "bubbles", (double)grid_count_open(&host_of(job)->inputs), nullptr);
    wb_report(job, "floating", floating, nullptr);
    return !path || boards_save(boards, a->fates.data, path, job_error(job));
}

const wb_spec bubbles_spec = {
    .name = "bubbles",
    .summary = "pop and drop the bubbles of a hex board",
    .kinds = "boards grid",
    .default_world = "board",
    .params = params,
    .arrays = arrays,
    .phases = (const wb_phase[]){{"anchor", "cells", .elements_of = "cells", "cells fates tallies",
                                  anchor, check_anchor},
                                 {"shot", "cells", .elements_of = "cells", "cells fates tallies",
                                  shoot, check_shot},
                                 {0}},
    .edge_cases = edge_cases,
    .prepare = prepare,
    .answer = answer,
    .state_bytes = sizeof(state),
    .create = create,
    .destroy = destroy,
    .solve = solve,
    .output_factor = 0.5,
};
