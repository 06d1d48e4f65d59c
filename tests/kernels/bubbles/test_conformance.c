/* Every kernel against `reference`, and that against worked examples. */
#include "support/library.h"

#include <worldbench/bubbles.h>

constexpr int GUARD = 0xDB;

static wb_bubbles *solver_for(const wb_kernel *kernel, int threads, ledger *book) {
    wb_options options = wb_default_options();
    options.descriptor = kernel;
    options.threads = threads;
    options.allocator = counted_allocator(book);
    wb_bubbles *solver = nullptr;
    return wb_bubbles_create(&options, &solver) == WB_OK ? solver : nullptr;
}

/* Boards and fates are digits, row after row. */
static void assert_fates(const char *board, uint32_t width, wb_stagger stagger, wb_shot shot,
                         const char *right) {
    uint8_t cells[32];
    const size_t count = strlen(board);
    for (size_t i = 0; i < count; i++)
        cells[i] = (uint8_t)(board[i] - '0');
    const wb_boards boards = {cells, width, (uint32_t)count / width, 1, .stagger = stagger};
    const kernel_set set = kernels_of("bubbles", 0);
    for (size_t k = 0; k < set.count; k++) {
        ledger book = {};
        wb_bubbles *solver = solver_for(set.kernels[k], 1, &book);
        uint8_t fates[33] = {};
        assert_int_equal(wb_bubbles_shoot(solver, &boards, &shot, 1, fates, nullptr), WB_OK);
        for (size_t i = 0; i < count; i++)
            fates[i] += '0';
        assert_string_equal((char *)fates, right);
        wb_bubbles_destroy(solver);
    }
}

static void worked_examples(void **) {
    const wb_shot none = {};
    /* clang-format off */
    assert_fates("010" "100" "000", 3, WB_STAGGER_ODD_ROWS, none, "000" "000" "000");
    assert_fates("010" "100" "000", 3, WB_STAGGER_EVEN_ROWS, none, "000" "100" "000");
    /* The end of a row does not touch the start of the next, or of the one after. */
    assert_fates("001" "100" "000", 3, WB_STAGGER_ODD_ROWS, none, "000" "100" "000");
    assert_fates("001" "001" "100", 3, WB_STAGGER_ODD_ROWS, none, "000" "000" "100");
    assert_fates("1103" "2000" "2000", 4, WB_STAGGER_ODD_ROWS, (wb_shot){{1, 1}, 1}, "2200" "1200" "1000");
    assert_fates("1103" "2000" "2000", 4, WB_STAGGER_ODD_ROWS, (wb_shot){{2, 0}, 3}, "0000" "0000" "0000");
    assert_fates("1103" "2000" "2000", 4, WB_STAGGER_ODD_ROWS, (wb_shot){{3, 2}, 3}, "0000" "0000" "0001");
    /* clang-format on */
}

typedef struct trial {
    wb_boards boards;
    wb_shot *shots;
    size_t answers;
} trial;

/* Buffers are exact, so that the sanitizer sees any byte too many. */
static uint8_t *answer(const trial *t, wb_bubbles *solver, bool with_fates, size_t *bytes) {
    const size_t tally_bytes = t->answers * sizeof(wb_bubble_tally);
    *bytes = tally_bytes + (with_fates ? t->answers * t->boards.width * t->boards.height : 0);
    void *out = memset(malloc(*bytes), GUARD, *bytes);
    uint8_t *fates = with_fates ? (uint8_t *)out + tally_bytes : nullptr;
    assert_int_equal(t->shots
                         ? wb_bubbles_shoot(solver, &t->boards, t->shots, t->answers, fates, out)
                         : wb_bubbles_anchor(solver, &t->boards, fates, out),
                     WB_OK);
    return out;
}

typedef struct team {
    kernel_set set;
    wb_bubbles *solvers[MOST_KERNELS];
    ledger book;
} team;

/* The solvers are kept, so that each meets many shapes. */
static int gather(void **state) {
    team *t = *state = calloc(1, sizeof *t);
    t->set = kernels_of("bubbles", 0);
    assert_ptr_equal(t->set.kernels[0],
                     wb_find_kernel(wb_builtin_kernels(), "bubbles", "reference", WB_ISA_BASELINE));
    for (size_t k = 0; k < t->set.count; k++)
        t->solvers[k] = solver_for(t->set.kernels[k], 3, &t->book);
    return 0;
}

static int dismiss(void **state) {
    team *t = *state;
    for (size_t k = 0; k < t->set.count; k++)
        wb_bubbles_destroy(t->solvers[k]);
    const bool leaked = t->book.bytes_held != 0;
    free(t);
    return leaked;
}

static void assert_agreement(const team *all, const trial *t, bool with_fates) {
    size_t bytes;
    uint8_t *right = answer(t, all->solvers[0], with_fates, &bytes);
    for (size_t k = 1; k < all->set.count; k++) {
        uint8_t *found = answer(t, all->solvers[k], with_fates, &bytes);
        if (memcmp(found, right, bytes) != 0)
            fail_msg("%s (%s) differs on %zu of %ux%u", all->set.kernels[k]->name,
                     wb_isa_name(all->set.kernels[k]->isa), t->boards.count, t->boards.width,
                     t->boards.height);
        free(found);
    }
    free(right);
}

static uint8_t *random_bytes(size_t count, uint32_t percent, uint32_t colours, uint64_t *seed) {
    uint8_t *bytes = malloc(count);
    for (size_t i = 0; i < count; i++)
        bytes[i] = (uint8_t)(test_random(seed) % 100 < percent
                                 ? (uint8_t)(255 - test_random(seed) % colours * 127)
                                 : 0);
    return bytes;
}

static void try_random_boards(const team *all, uint32_t width, uint32_t height, size_t count,
                              uint64_t *seed) {
    const size_t stride = width + test_random(seed) % 2 * 3;
    const size_t board_stride = stride * height + test_random(seed) % 2;
    uint8_t *cells = random_bytes((count - 1) * board_stride + (height - 1) * stride + width,
                                  45 + test_random(seed) % 50, 1 + test_random(seed) % 3, seed);
    uint8_t *anchors =
        test_random(seed) % 3 ? nullptr : random_bytes((size_t)width * height, 2, 2, seed);
    trial t = {{cells, width, height, count, stride, board_stride, test_random(seed) % 2, anchors},
               nullptr,
               count};
    assert_agreement(all, &t, true);

    const bool one_board = test_random(seed) % 3 == 0;
    t.boards.count = one_board ? 1 : count;
    t.shots = malloc(count * sizeof *t.shots);
    for (size_t i = 0; i < count; i++) {
        wb_shot *shot = &t.shots[i];
        shot->colour = 0;
        for (int tries = 0; tries < 8 && !shot->colour; tries++) {
            shot->cell = (wb_cell){test_random(seed) % width, test_random(seed) % height};
            shot->colour =
                cells[(one_board ? 0 : i * board_stride) + shot->cell.y * stride + shot->cell.x]
                    ? 0
                    : 255;
        }
    }
    assert_agreement(all, &t, test_random(seed) % 4);
    free(t.shots);
    free(anchors);
    free(cells);
}

static void boards_of_every_shape(void **state) {
    uint64_t seed = 1;
    for (uint32_t width = 1; width <= 66; width++)
        for (uint32_t height = 1; height < 140; height += 1 + height / 3)
            try_random_boards(*state, width, height,
                              width * height > 400 ? 2 : 1 + test_random(&seed) % 19, &seed);
    for (uint32_t width = 127; width < 600; width += 1 + test_random(&seed) % 2 * 63)
        try_random_boards(*state, width, 1 + test_random(&seed) % 90, 2, &seed);
    try_random_boards(*state, 9, 12, 1003, &seed);
}

static void a_long_chain_is_followed_to_its_cut(void **state) {
    constexpr int SIDE = 523;
    static uint8_t cells[SIDE * SIDE];
    for (int upright = 0; upright < 2; upright++) {
        for (size_t across = 0; across < SIDE; across++)
            for (size_t along = 0; along < SIDE; along++)
                cells[upright ? along * SIDE + across : across * SIDE + along] =
                    along && (across % 2 == 0 || along == (across % 4 == 1 ? SIDE - 1 : 1));
        cells[0] = 1;
        cells[400 * SIDE + 400] = 0;
        trial t = {{cells, SIDE, SIDE, .count = 1}, nullptr, 1};
        assert_agreement(*state, &t, true);
        t.shots = &(wb_shot){{400, 400}, 1};
        assert_agreement(*state, &t, true);
    }
}

static void calls_are_validated(void **state) {
    wb_bubbles *solver = ((team *)*state)->solvers[0];
    const uint8_t cells[] = {1, 0, 0, 0, 0, 0};
    wb_boards boards = {cells, 2, 1, .count = 3};
    wb_bubble_tally tallies[3] = {{7, 7}};
    const wb_shot on_a_bubble[] = {{{1, 0}, 1}, {{0, 0}, 1}};
    assert_int_equal(wb_bubbles_shoot(solver, &boards, on_a_bubble, 2, nullptr, tallies),
                     WB_INVALID_ARGUMENT);
    boards.count = 1;
    assert_int_equal(wb_bubbles_shoot(solver, &boards, on_a_bubble, 2, nullptr, tallies),
                     WB_OUT_OF_RANGE);
    assert_int_equal(wb_bubbles_shoot(solver, &boards, &(wb_shot){{2, 0}, 1}, 1, nullptr, tallies),
                     WB_OUT_OF_RANGE);
    assert_int_equal(tallies[0].popped, 7);
    boards.stagger = WB_STAGGER_ODD_COLUMNS;
    assert_int_equal(wb_bubbles_anchor(solver, &boards, nullptr, tallies), WB_INVALID_ARGUMENT);
    assert_int_equal(
        wb_bubbles_anchor(solver, &(wb_boards){cells, 65536, 65536, .count = 1}, nullptr, nullptr),
        WB_TOO_LARGE);
    assert_int_equal(
        wb_bubbles_anchor(solver, &(wb_boards){.width = 9, .count = 1}, nullptr, tallies), WB_OK);
    assert_int_equal(tallies[0].popped, 0);
}

static void each_allocation_may_fail_and_a_second_call_makes_none(void **state) {
    const kernel_set *set = &((team *)*state)->set;
    uint64_t seed = 2;
    uint8_t *cells = random_bytes(200 * 200, 52, 1, &seed);
    const wb_boards boards = {cells, 200, 200, .count = 1};
    for (size_t k = 0; k < set->count; k++) {
        bool reached = true;
        for (size_t failing = 1; reached; failing++) {
            ledger book = {.failing = failing};
            wb_bubbles *solver = solver_for(set->kernels[k], 1, &book);
            const wb_status status =
                solver ? wb_bubbles_anchor(solver, &boards, nullptr, nullptr) : WB_OUT_OF_MEMORY;
            const size_t allocations = book.allocations;
            reached = allocations >= failing;
            assert_int_equal(status, reached ? WB_OUT_OF_MEMORY : WB_OK);
            assert_true(!solver || wb_bubbles_anchor(solver, &boards, nullptr, nullptr) == WB_OK);
            assert_true(reached || book.allocations == allocations);
            wb_bubbles_destroy(solver);
            assert_int_equal(book.bytes_held, 0);
        }
    }
    free(cells);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(worked_examples),
        cmocka_unit_test(boards_of_every_shape),
        cmocka_unit_test(a_long_chain_is_followed_to_its_cut),
        cmocka_unit_test(calls_are_validated),
        cmocka_unit_test(each_allocation_may_fail_and_a_second_call_makes_none),
    };
    return cmocka_run_group_tests(tests, gather, dismiss);
}
