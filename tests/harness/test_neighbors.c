/* The spec `neighbors` from outside, and its worlds. */
#include "support/workspace.h"

static void assert_pairs(const char *world, const char *options) {
    expect(0, "worldbench solve neighbors %s --set radius=5 %s --out p.npy", world, options);
    g_autofree char *file = read_text("p.npy");
    assert_contains(file + 10, "{'descr': '<u4', 'fortran_order': False, 'shape': (3, 2), }");
    assert_memory_equal(file + 128, ((uint32_t[]){0, 2, 0, 3, 2, 3}), 24);
}

static void solve_writes_sorted_row_numbers(void **) {
    write_text("u.csv", "Y;team;X\n4;Red;3\n-4;blue;-3,5\n\n0;red;0\n0;blue;0\n");
    assert_pairs("u.csv", "");
    assert_pairs("u.csv", "--kernel sweep");
    expect(0, "worldbench world u.csv --out u.npy && worldbench world u.npy --out back.csv");
    assert_pairs("u.npy", "");
    g_autofree char *back = read_text("back.csv");
    assert_string_equal(back, "x,y,team\n3,4,0\n-3.5,-4,1\n0,0,0\n0,0,1\n");
    assert_string_equal(
        expect(0, "worldbench solve neighbors u.csv --set radius=0 --json --out p.png")->out,
        "{\"units\": 4, \"radius\": 0.0, \"pairs\": 1}\n");
}

static void a_file_goes_to_the_specs_that_it_suits(void **) {
    expect(0, "mkdir w && worldbench world uniform --set units=9 --out w/units.npy && "
              "worldbench world full --set size=2 --out w/grid.npy && echo op,x,y > w/trace.csv");
    const char *checked =
        expect(0,
               "worldbench check --no-edge-cases --world w --kernel reference --phase label,pairs")
            ->out;
    assert_contains(checked, "label on w/grid.npy");
    assert_contains(checked, "neighbors on w/units.npy");
    assert_contains(checked, "2 cases: 2 ok");
    expect(0, "worldbench solve neighbors w/grid.npy && worldbench solve label w/units.npy");
}

static void bad_units_are_refused(void **) {
    write_text("u.csv", "x,y\n1,2\nNaN,3\n");
    expect_refusal("worldbench solve neighbors u.csv",
                   "u.csv:3: x is 'NaN', not a finite number (unit 1)");
    write_text("u.csv", "x,y\n1e39,2\n");
    expect_refusal("worldbench solve neighbors u.csv", "u.csv:2: unit 0 is at (1e+39, 2)");
    expect_refusal("worldbench solve neighbors uniform --set units=200000 --set radius=1000",
                   "past the limit");
}

static void generators_give_about_ten_neighbours(void **) {
    static const char *const worlds[] = {"uniform", "clusters", "armies", "islands"};
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        g_autoptr(json_t) summary = json_loads(
            expect(0, "worldbench solve neighbors %s --json", worlds[i])->out, 0, nullptr);
        assert_in_range(json_integer_at(summary, "pairs"), 45000, 55000);
    }
    assert_contains(expect(0, "worldbench solve neighbors pile --json")->out, "\"pairs\": 1999000");
}

/* The peers too, where they are installed. Their ties and boundaries are in the file. */
static void every_kernel_passes(void **) {
    write_text("u.csv", "x,y\n0,0\n1,0\n0,1\n-1,0\n0,-1\n0,0\n1e9,1e9\n1e9,1e9\n");
    expect(0, "worldbench world islands --set units=1500 --out islands.npy");
    assert_contains(expect(0, "worldbench check --no-edge-cases --world u.csv --world islands.npy "
                              "--threads 1 --isa avx512")
                        ->out,
                    " 0 failed, 0 skipped");
    expect(0, "worldbench check --no-edge-cases --world uniform --set units=0,1 --kernel auto "
              "--threads 1 --phase tick");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(solve_writes_sorted_row_numbers),
        workspace_test(a_file_goes_to_the_specs_that_it_suits),
        workspace_test(bad_units_are_refused),
        workspace_test(generators_give_about_ten_neighbours),
        workspace_test(every_kernel_passes),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
