/* `solve`, `world`, `list` and `machine` from outside. */
#include "support/workspace.h"

#include <spng.h>

#define MAP "height 3\nwidth 4\nmap\n.@..\n.@@.\n@.@@\n"

static void solve_saves_labels_and_statistics(void **) {
    write_text("a.map", MAP);
    assert_string_equal(
        expect(0, "worldbench solve label a.map --json --out a.csv")->out,
        "{\"width\": 4, \"height\": 3, \"open_cells\": 6, \"regions\": 3, \"largest\": 3}\n");
    g_autofree char *table = read_text("a.csv");
    assert_string_equal(table, "label,area,min_x,min_y,max_x,max_y,centroid_x,centroid_y\n"
                               "1,2,0,0,0,1,0,0.5\n"
                               "2,3,2,0,3,1,2.66666666666667,0.333333333333333\n"
                               "3,1,1,2,1,2,1,2\n");

    expect(0, "worldbench solve label a.map --set connectivity=8 --kernel scanline --out a.npy");
    g_autofree char *file = read_text("a.npy");
    assert_contains(file + 10, "{'descr': '<u4', 'fortran_order': False, 'shape': (3, 4), }");
    const uint32_t labels[] = {1, 0, 2, 2, 1, 0, 0, 2, 0, 1, 0, 0};
    assert_memory_equal(file + 128, labels, sizeof labels);
}

static void each_region_has_a_colour_of_its_own(void **) {
    expect(0, "worldbench solve label checker --set size=32 --out a.png");
    g_autofree char *file = nullptr;
    size_t bytes;
    assert_true(g_file_get_contents("a.png", &file, &bytes, nullptr));
    uint32_t pixels[32 * 32];
    spng_ctx *png = spng_ctx_new(0);
    spng_set_png_buffer(png, file, bytes);
    assert_int_equal(spng_decode_image(png, pixels, sizeof pixels, SPNG_FMT_RGBA8, 0), 0);
    spng_ctx_free(png);
    g_autoptr(GHashTable) colours = g_hash_table_new(g_int_hash, g_int_equal);
    for (size_t i = 0; i < COUNT_OF(pixels); i++)
        g_hash_table_add(colours, &pixels[i]);
    assert_int_equal(g_hash_table_size(colours), 512 + 1);
    assert_memory_equal(&pixels[1], "\0\0\0\xFF", 4);
}

static void a_failed_save_leaves_the_old_file(void **) {
    write_text("a.png", "precious");
    expect_refusal("worldbench solve label full --set width=0 --out a.png", "at least one pixel");
    assert_string_equal(expect(0, "cat *")->out, "precious");
    expect(0, "worldbench world maze --set size=9 --out a.png");
    expect_refusal("worldbench solve label a.png --out ./a.png", "would replace the world itself");
    expect_refusal("worldbench world a.png --out a.png", "would replace the file");
    expect(0, "touch b.pbm && ln -s b.pbm link.pbm && worldbench world a.png --out link.pbm && "
              "test -s b.pbm");
}

static void bad_usage_exits_with_2(void **) {
    static const char *const cases[][2] = {
        {"worldbench", "Start with"},
        {"worldbench slove", "did you mean 'solve'?"},
        {"worldbench run quik", "did you mean 'quick'?"},
        {"worldbench run --fast", "see 'worldbench run --help'"},
        {"worldbench list kernel", "did you mean 'kernels'?"},
        {"worldbench solve label", "usage: worldbench solve SPEC WORLD"},
        {"worldbench solve label noise --set size", "takes key=value"},
        {"worldbench solve label noise --set size=1,2", "one value for each parameter"},
        {"worldbench solve label noise --set size=65536", "past the limit"},
        {"worldbench solve label noise --kernel floor", "gives no answer"},
        {"worldbench solve label noise --out a.txt", "saved as .npy or .png"},
        {"worldbench solve label noise --out absent/a.npy", "absent/a.npy: No such file"},
        {"worldbench solve label full --set size=5 --set connectivity=6 --set wrap=xy",
         "even number"},
        {"worldbench solve label noise >/dev/full", "cannot write the output"},
        {"WORLDBENCH_ISA=avx worldbench solve label noise", "unknown WORLDBENCH_ISA 'avx'"},
        {"worldbench world noise", "--out FILE"},
        {"worldbench list --plugin \"$PLUGINS/future_abi.so\"",
         "future_abi.so: the plug-in has ABI 999"},
        {"worldbench run --plugin \"$PLUGINS/misspelt.so\"", "misspelt.so: unknown spec 'lable'"},
        {"worldbench run --plugin absent.so", "cannot load the plug-in"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_refusal(cases[i][0], cases[i][1]);
}

static void list_and_machine_say_what_exists(void **) {
    const char *all = expect(0, "worldbench list --plugin \"$PLUGINS/faulty.so\"")->out;
    static const char *const names[] = {"connectivity=4", "label bitrun", "label hang",
                                        "density=0.5",    "FILE.npy",     "quick"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_contains(all, names[i]);
    assert_null(strstr(expect(0, "worldbench list suites")->out, "bitrun"));
    assert_contains(expect(0, "worldbench machine")->out, "Instruction sets  baseline");
    g_autoptr(json_t) machine = json_loads(expect(0, "worldbench machine --json")->out, 0, nullptr);
    assert_true(json_integer_at(machine, "hardware_threads") >= json_integer_at(machine, "cores"));
    assert_true(json_integer_at(machine, "cores") >= 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(solve_saves_labels_and_statistics),
        workspace_test(each_region_has_a_colour_of_its_own),
        workspace_test(a_failed_save_leaves_the_old_file),
        workspace_test(bad_usage_exits_with_2),
        workspace_test(list_and_machine_say_what_exists),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
