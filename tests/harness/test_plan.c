/* From suites and command lines to cases, without running any. */
#include "plan/plan.h"
#include "support/workspace.h"

/* A line for each group, or the error. `options` is key=value;key=value. */
static char *describe_plan(const char *suite_name, const char *options) {
    g_autoptr(GError) error = nullptr;
    g_autoptr(selection) command_line = selection_new();
    g_auto(GStrv) assignments = g_strsplit(options, ";", -1);
    assert_true(selection_add_assignments(command_line, assignments, nullptr));
    g_autoptr(catalog) kernels = catalog_new();
    g_autoptr(topology) t = topology_load(nullptr);
    g_autoptr(suite) loaded = suite_name ? suite_load(suite_name, &error) : suite_blank();
    g_autoptr(GPtrArray) plan =
        loaded ? plan_make(&(plan_request){loaded, command_line, kernels, t, PLAN_TO_RANK}, &error)
               : nullptr;
    if (!plan)
        return g_strdup(error ? error->message : "");
    GString *text = g_string_new(nullptr);
    for (guint i = 0; i < plan->len; i++) {
        const plan_group *group = plan->pdata[i];
        g_string_append_printf(text, "%s|%s|", group->scene, group->mode);
        for (guint k = 0; k < group->cases->len; k++) {
            const plan_case *c = &g_array_index(group->cases, plan_case, k);
            g_string_append_printf(text, " %s:%d", c->kernel->name, c->threads);
        }
        g_string_append_c(text, '\n');
    }
    return g_string_free(text, FALSE);
}

static void assert_plan(const char *suite_text, const char *options, const char *expected) {
    if (suite_text)
        write_text("s.ini", suite_text);
    g_autofree char *found = describe_plan(suite_text ? "s.ini" : nullptr, options);
    if (g_str_has_suffix(expected, "\n"))
        assert_string_equal(found, expected);
    else
        assert_contains(found, expected);
}

static void lists_multiply_and_repeats_do_not(void **) {
    assert_plan(
        nullptr, "spec=label;kernel=bfs,tiled;threads=2,3,2;grain=1,4,1;stats=1",
        "noise|stats=1| bfs:1 tiled:2 tiled:3\nnoise grain=4|stats=1| bfs:1 tiled:2 tiled:3\n");
    assert_plan(
        nullptr,
        "spec=label;kernel=bfs;world=maze,noise;density=0.25;width=8;size=8;baseline=reference",
        "maze size=8|| reference:1 bfs:1\nnoise size=8 density=0.25|| reference:1 bfs:1\n");
}

static void paths_are_taken_whole_and_folders_are_opened(void **) {
    expect(0, "mkdir maps && touch maps/b.png 'maps/a,1.map' maps/notes.doc");
    assert_plan(nullptr, "kernel=bfs;world=maps/a,1.map", "maps/a,1.map|| bfs:1\n");
    assert_plan(nullptr, "kernel=bfs;world=maps", "maps/a,1.map|| bfs:1\nmaps/b.png|| bfs:1\n");
    expect(0, "mkdir 'maps/[x]' && echo '#.' > 'maps/[x]/c.txt' && echo Hello > maps/README.txt && "
              "ln -s .. maps/up");
    assert_plan(nullptr, "kernel=bfs;world=maps",
                "maps/[x]/c.txt|| bfs:1\nmaps/a,1.map|| bfs:1\nmaps/b.png|| bfs:1\n");
    assert_plan(nullptr, "kernel=bfs;world=m*/*.{png,doc}", "maps/b.png|| bfs:1\n");
    assert_plan(nullptr, "kernel=bfs;world=maps/*.tmx", "the pattern matches no world");
    write_text("maps/[x]/s.ini", "world = *.txt\nkernel = bfs\n");
    g_autofree char *matched = describe_plan("maps/[x]/s.ini", "");
    assert_string_equal(matched, "c.txt|| bfs:1\n");
    write_text("maps/s.ini", "world = b.png\nkernel = bfs\n");
    g_autofree char *found = describe_plan("maps/s.ini", "");
    assert_string_equal(found, "b.png|| bfs:1\n");
}

#define SUITE                                                                                      \
    "[suite]\nkernel = bfs\nsize = 8\n[a]\nworld = noise\ngrain = 2\n[b]\nworld = maze\nsize = "   \
    "9\n"
#define SUITE_PLAN "noise size=8 grain=2|| bfs:1\nmaze size=9|| bfs:1\n"

static void the_command_line_narrows_or_overrides_a_suite(void **) {
    assert_plan(SUITE, "", SUITE_PLAN);
    assert_plan(SUITE, "world=maze", "maze size=9|| bfs:1\n");
    assert_plan(SUITE, "world=maze,noise", SUITE_PLAN);
    assert_plan("world = full\nkernel = bfs\n[plain]\n[other]\nstats = 1\n", "",
                "full|| bfs:1\nfull|stats=1| bfs:1\n");
    assert_plan(SUITE, "world=full;size=5;kernel=scanline", "full size=5|| scanline:1\n");
}

static void suites_as_people_save_them(void **) {
    assert_plan(
        "\xEF\xBB\xBF; mine\r\n[Suite]\r\n  Kernel=\"BFS\" ; the queue\r\n\tSIZE = 8\r\n\r\n[a]\r\n"
        "  world = Noise\r\n  grain = 2, # fine\r\n[a]\r\nworld = maze\r\nsize = 9",
        "", SUITE_PLAN);
}

static void mistakes_name_their_place_and_the_nearest_word(void **) {
    static const char *const cases[][3] = {
        {nullptr, "densty=1", "unknown parameter 'densty'; did you mean 'density'?"},
        {nullptr, "world=maze;density=1", "unknown parameter 'density'"},
        {nullptr, "kernel=bitrn", "did you mean 'bitrun'?"},
        {nullptr, "world=nosie", "did you mean 'noise'?"},
        {nullptr, "spec=lable", "did you mean 'label'?"},
        {nullptr, "phase=everything", "choose from: label"},
        {nullptr, "isa=avx3", "did you mean 'avx2'?"},
        {nullptr, "density=1.5", "density must be a number from 0 to 1, not '1.5'"},
        {nullptr, "density=nan", "density must be a number"},
        {nullptr, "size=2.5", "size must be a whole number"},
        {nullptr, "threads=0", "threads must be a whole number from 1"},
        {nullptr, "connectivity=5", "choose from: 4, 8, 6"},
        {nullptr, "budget=1,2", "budget takes one value"},
        {nullptr, "grain=", "grain has no value"},
        {"[a]\n\nsize = big\n", "", "s.ini:3: size must be"},
        {"[a]\nworld = maze\nsise = 1\n", "",
         "s.ini:3: unknown parameter 'sise'; did you mean 'size'?"},
        {"[a]\nworld = absent.png\n", "", "s.ini:2: ./absent.png: No such file"},
        {"[a]\nworld = nosie\n", "", "s.ini:2: unknown world 'nosie'"},
        {"[a]\nkernel =\n", "", "s.ini:2: kernel has no value"},
        {"[a]\nworld = noise\n[b]\nworld = caves\ngrain = 4\n", "spec=label",
         "s.ini:5: unknown parameter 'grain'"},
        {"[a]\nsize 8\n", "", "s.ini:2: expected [section] or key = value"},
        {"; nothing\n", "", "the suite selects nothing"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_plan(cases[i][0], cases[i][1], cases[i][2]);
}

static void every_shipped_suite_makes_a_plan(void **) {
    g_autoptr(GPtrArray) names = suite_names();
    assert_true(names->len >= 2);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *found = describe_plan(names->pdata[i], "");
        assert_contains(found, " auto:1");
    }
}

static void a_line_may_have_any_length(void **) {
    for (size_t length = 180; length < 5000; length += length < 220 ? 1 : 999) {
        g_autofree char *blanks = g_strnfill(length, ' ');
        g_autofree char *text =
            g_strdup_printf("[suite]\nkernel =%sbfs ; or auto\nsize = 8\n[a%sa]\nworld = noise "
                            ";%smaze\ngrain = 2\n[b]\nworld = maze\nsize = 9,%s9\n",
                            blanks, blanks, blanks, blanks);
        assert_plan(text, "", SUITE_PLAN);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(lists_multiply_and_repeats_do_not),
        workspace_test(paths_are_taken_whole_and_folders_are_opened),
        workspace_test(the_command_line_narrows_or_overrides_a_suite),
        workspace_test(suites_as_people_save_them),
        workspace_test(mistakes_name_their_place_and_the_nearest_word),
        workspace_test(every_shipped_suite_makes_a_plan),
        workspace_test(a_line_may_have_any_length),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
