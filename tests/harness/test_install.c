/* The installed tree, moved away from where it was installed, as its users meet it. */
#include "support/workspace.h"

#define EXAMPLE "cp -r \"$PWD/to p/share/worldbench/examples/kernel\" mine && cd mine && "
#define MAKE_REPORT                                                                                \
    "cmake -B build -G Ninja -DCMAKE_PREFIX_PATH=\"$PWD/../to p\" && cmake --build build "         \
    "--target report"

static void install(void) {
    skip_if_sanitized();
    expect(0, "cmake --install '" BUILD_FOLDER "' --prefix first && mv first 'to p'");
}

static void the_example_is_verified_ranked_and_reported(void **) {
    install();
    expect(0, "test -z \"$(find 'to p' -lname '/*')\"");
    assert_contains(expect(0, EXAMPLE "sed -i 's/^budget.*/budget = 0.001/; s/^rounds.*/rounds = "
                                      "1\\nkernel = mine, auto/' suite.ini && " MAKE_REPORT)
                        ->out,
                    "6 cases: 6 ok");
    assert_contains(expect(0, "cat mine/build/report.html")->out, ">mine<");
}

static void the_example_spec_builds_and_runs(void **) {
    install();
    write_text("my.map", "type octile\nheight 2\nwidth 4\nmap\n@...\n....\n");
    assert_contains(
        expect(
            0,
            "cp -r 'to p/share/worldbench/examples/spec' mine && cmake -S mine -B build -G Ninja "
            "-DCMAKE_PREFIX_PATH=\"$PWD/to p\" && cmake --build build && 'to p/bin/worldbench' run "
            "--spec distance --world my.map --plugin build/distance.so --budget 0.001")
            ->out,
        "2 cases: 2 ok");
}

static void a_slip_in_the_example_gets_a_small_world(void **) {
    install();
    const outcome *o = shell(EXAMPLE "sed -i '/at.y - 1/d' kernel.c && sed -i 's/^world.*/world = "
                                     "noise\\nkernel = mine/' suite.ini && " MAKE_REPORT);
    assert_int_not_equal(o->status, 0);
    assert_contains(o->out, "has label");
    assert_true(g_regex_match_simple("mine also fails on label-mine-\\w+.npy \\([1-9]x[1-9]\\)",
                                     o->err, 0, 0));
    g_autofree char *command = g_strdup(strstr(o->err, "worldbench check"));
    command[strcspn(command, "\n")] = '\0';
    assert_contains(expect(1, "cd mine/build && %s", command)->out, "WRONG: mine");
}

static void pkg_config_links_both_libraries(void **) {
    install();
    write_text("a.c", "#include <worldbench/label.h>\nint main(void) { wb_labeler *l; return "
                      "wb_label_create(0, &l) || !l; }\n");
    expect(0,
           "mv 'to p' top && export PKG_CONFIG_PATH=$(dirname $(find top -name worldbench.pc)) &&"
           " cc a.c $(pkg-config --cflags --libs worldbench) && ldd a.out | grep libworldbench && "
           "LD_LIBRARY_PATH=$PKG_CONFIG_PATH/.. ./a.out &&"
           " '" C_COMPILER "' a.c -Wl,--as-needed -l:libworldbench.a $(pkg-config --static "
           "--cflags --libs worldbench) && ./a.out");
}

static void assert_completes(const char *words, const char *word, const char *before,
                             const char *expected) {
    assert_string_equal(
        expect(0,
               "bash -c '. \"$0\"; COMP_WORDS=(worldbench %s); COMP_CWORD=$((${#COMP_WORDS[@]} - "
               "1)); _worldbench worldbench %s %s; echo ${COMPREPLY[*]}' '" SOURCE_FOLDER
               "/scripts/completion.bash'",
               words, word, before)
            ->out,
        expected);
}

static void bash_completes_and_the_man_page_has_every_command(void **) {
    assert_completes("so", "so", "worldbench", "solve\n");
    assert_completes("run qu", "qu", "run", "quick\n");
    assert_completes("run --res", "--res", "run", "--resume\n");
    assert_completes("run --kernel bitr", "bitr", "--kernel", "bitrun\n");
    expect(0, "for command in $(worldbench --help | awk '/^  [a-z]/ { print $1 }'); do grep -E "
              "\"^.B[IR]? $command\" '" SOURCE_FOLDER "/docs/worldbench.1' || exit; done");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(the_example_is_verified_ranked_and_reported),
        workspace_test(the_example_spec_builds_and_runs),
        workspace_test(a_slip_in_the_example_gets_a_small_world),
        workspace_test(pkg_config_links_both_libraries),
        workspace_test(bash_completes_and_the_man_page_has_every_command),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
