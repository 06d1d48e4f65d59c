/* The spec `autotile` from outside. */
#include "support/workspace.h"

static void assert_frames(const char *options, const uint8_t *right) {
    write_text("a.map", "height 2\nwidth 3\nmap\n...\n..@\n");
    expect(0, "worldbench solve autotile a.map %s --out a.png", options);
    expect(0, "worldbench solve autotile a.map %s --out a.npy", options);
    g_autofree char *file = read_text("a.npy");
    assert_memory_equal(file + 128, right, 6);
}

static void solve_writes_the_frames(void **) {
    assert_frames("", (uint8_t[]){13, 15, 3, 6, 4, 0});
    assert_frames("--set off_map=painted", (uint8_t[]){16, 16, 8, 16, 12, 0});
    assert_frames("--set scheme=blob47", (uint8_t[]){35, 30, 3, 8, 5, 0});
}

/* The peer too, where it is installed. */
static void every_kernel_passes(void **) {
    assert_contains(expect(0, "worldbench check --no-edge-cases --spec autotile --world spiral "
                              "--set width=70 --set height=9 "
                              "--set scheme=edge16,blob47 --set off_map=empty,painted,wrapped "
                              "--set frames=reversed --set brush=2 --threads 1 --isa avx512")
                        ->out,
                    " 0 failed, 0 skipped");
    expect(0, "worldbench check --no-edge-cases --spec autotile --set width=0,1 --set height=3 "
              "--kernel auto");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(solve_writes_the_frames),
        workspace_test(every_kernel_passes),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
