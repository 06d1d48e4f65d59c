/* The built library and its headers, as an engine's build meets them. */
#include "support/workspace.h"

#define HEADERS "'" SOURCE_FOLDER "/kernels/include'"
#define LIBRARY(suffix) "'" BUILD_FOLDER "/kernels/libworldbench." suffix "'"
#define CC "'" C_COMPILER "' -I" HEADERS
#define STRICTLY " -fsyntax-only -Wall -Wextra -Wpedantic -Wshadow -Werror "
#define INCLUDE_ALL "printf '#include \"%%s\"\\n' " HEADERS "/worldbench/*.h"

static void headers_compile_alone_and_together(void **) {
    expect(0, INCLUDE_ALL " >all.h && tac all.h >reversed.h");
    const char *const languages[] = {"-x c -std=c23", "-x c++ -std=c++23"};
    for (size_t i = 0; i < COUNT_OF(languages); i++)
        expect(0, "split -l 1 all.h one- && " CC " %s" STRICTLY "all.h reversed.h one-*",
               languages[i]);
}

static void an_ignored_status_is_a_warning(void **) {
    write_text("a.c", "#include <worldbench/label.h>\n"
                      "void make(wb_labeler **l) { wb_label_create(nullptr, l); }\n");
    assert_contains(expect(1, CC " -std=c23 -Werror -c a.c")->err, "nodiscard");
}

/* The headers' functions are those names before a bracket that are not defined there. */
static void only_what_the_headers_declare_is_exported(void **) {
    /* The calls of bench.h are the program's alone. */
    const char *const headers[] = {"grep -v bench.h.$", "cat"};
    const char *const files[] = {LIBRARY("so"), "'" BUILD_FOLDER "/bin/worldbench'"};
    const char *const kept[] = {"^[a-z]", "^wb_"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        expect(0, INCLUDE_ALL " | %s | " CC " -std=c23 -E -P -x c - >all.i", headers[i]);
        expect(
            0,
            "names() { grep -oE '\\bwb_\\w+\\(' | tr -d '(' | sort -u; } &&"
            " grep '^static' all.i | names >inline && names <all.i | comm -23 - inline >declared");
        expect(0, "grep -x wb_version declared");
        expect(0, "nm -D --defined-only -j %s | grep '%s' | sort | diff - declared >&2", files[i],
               kept[i]);
    }
}

static void a_spec_links_without_the_others(void **) {
    skip_if_sanitized();
    write_text("a.c", "#include <worldbench/autotile.h>\n"
                      "int main(void) { wb_autotiler *t; uint8_t frame;\n"
                      "  return wb_autotile_create(nullptr, &t) || wb_autotile_run(t, &(wb_grid)"
                      "{\"1\", 1, 1}, &frame, 0) || frame != 1; }\n");
    expect(0, CC " -std=c23 a.c " LIBRARY("a") " -fopenmp -lm && ./a.out");
    expect(1, "nm a.out | grep -E 'wb_(label|bubbles|compartments|neighbors|hull|decompose|"
              "volumes|raycast|portals)'");
    expect(0, "strip a.out && test $(stat -c %%s a.out) -lt $((150 * 1024))");
}

static void only_the_program_starts_files_on_pages(void **) {
    expect(1, "objdump -h " LIBRARY("a") " | grep -F '2**12'");
    expect(0, "nm '" BUILD_FOLDER "/bin/worldbench' | grep -E '000 [tT] wb_version$'");
}

static void the_program_and_peers_need_no_new_cxx_library(void **) {
    skip_if_sanitized();
    expect(1, "find '" BUILD_FOLDER "/bin' '" BUILD_FOLDER "/lib' -type f -exec objdump -p {} + |"
              " grep -E 'GLIBCXX|CXXABI'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(headers_compile_alone_and_together),
        workspace_test(an_ignored_status_is_a_warning),
        workspace_test(only_what_the_headers_declare_is_exported),
        workspace_test(a_spec_links_without_the_others),
        workspace_test(only_the_program_starts_files_on_pages),
        workspace_test(the_program_and_peers_need_no_new_cxx_library),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
