/* The spec `bubbles` from outside, and its checker. */
#include "specs/bubbles/bubbles.h"
#include "support/workspace.h"

static void solve_writes_the_mask_of_floating_bubbles(void **) {
    write_text("a.map", "height 3\nwidth 3\nmap\n@.@\n.@@\n@@.\n");
    assert_string_equal(
        expect(0, "worldbench solve bubbles a.map --set stagger=even-rows --json --out a.npy")->out,
        "{\"width\": 3, \"height\": 3, \"boards\": 1, \"bubbles\": 3, \"floating\": 2}\n");
    g_autofree char *file = read_text("a.npy");
    assert_contains(file + 10, "{'descr': '|u1', 'fortran_order': False, 'shape': (3, 3), }");
    assert_memory_equal(file + 128, "\0\0\0\1\0\0\0\0\1", 9);
    assert_contains(expect(0, "worldbench solve bubbles a.map --json --out a.png")->out,
                    "\"floating\": 1");
}

static void saved_boards_keep_their_colours(void **) {
    expect(0, "worldbench world board --set colours=200 --out a.npy && "
              "worldbench world a.npy --out b.npy && cmp a.npy b.npy");
    g_autofree char *right =
        g_strdup(expect(0, "worldbench solve bubbles board --set count=50")->out);
    assert_string_equal(
        expect(
            0,
            "worldbench world board --set count=50 --out c.npy && worldbench solve bubbles c.npy")
            ->out,
        right);
    expect_refusal("worldbench solve label board", "label takes a grid, not a batch of boards");
}

static void every_kernel_passes(void **) {
    assert_contains(
        expect(0, "worldbench check --spec bubbles --world board --world spiral --set count=7 "
                  "--set width=9,0 --set height=12 --set fates=0,1 --threads 1")
            ->out,
        " 0 failed, 0 skipped");
}

static void the_checker_catches_wrong_answers(void **) {
    uint8_t fates[] = {0, 1, 2, 0};
    wb_bubble_tally tallies[] = {{0, 1}, {1, 0}};
    const array right[] = {{fates, 2, 2, 1}, {tallies, 2, 1, sizeof *tallies}};
    assert_true(bubbles_check(right, fates, tallies, nullptr));
    g_autoptr(GError) error = nullptr;
    assert_false(bubbles_check(right, (uint8_t[]){0, 1, 1, 0}, tallies, &error));
    assert_string_equal(error->message, "cell (0, 0) of board 2 has fate 1, not 2");
    assert_false(bubbles_check(right, nullptr, (wb_bubble_tally[]){{0, 1}, {1, 1}}, nullptr));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(solve_writes_the_mask_of_floating_bubbles),
        workspace_test(saved_boards_keep_their_colours),
        workspace_test(every_kernel_passes),
        cmocka_unit_test(the_checker_catches_wrong_answers),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
