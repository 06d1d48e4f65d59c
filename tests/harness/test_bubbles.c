/* The spec `bubbles` from outside. */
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
    assert_contains(expect(0, "worldbench check --no-edge-cases --spec bubbles --world board "
                              "--world spiral --set count=7 "
                              "--set width=9,0 --set height=12 --set fates=0,1 --threads 1")
                        ->out,
                    " 0 failed, 0 skipped");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(solve_writes_the_mask_of_floating_bubbles),
        workspace_test(saved_boards_keep_their_colours),
        workspace_test(every_kernel_passes),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
