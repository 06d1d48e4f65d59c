/* For the spec named by its first argument: `check` passes every kernel of ours, on the spec's edge
 * cases too, and fails each mutant in mutants/SPEC.c. */
#include "support/workspace.h"

constexpr int LEAST_MUTANTS = 5;

static const char *spec;

/* Options that make the default world quick to check. The edge cases are the same for any. */
static const char *small_world;

static void every_kernel_passes_the_edge_cases(void **) {
    assert_contains(expect(0, "worldbench check --spec %s --threads 3 %s", spec, small_world)->out,
                    " 0 failed");
}

static void every_mutant_is_caught(void **) {
    g_autofree char *plugin = g_strdup_printf("--plugin \"$PLUGINS/mutants_%s.so\"", spec);
    g_auto(GStrv) names = g_strsplit(
        expect(0, "worldbench list kernels %s | grep -o 'mutant-[^ ]*' | xargs printf '%%s '",
               plugin)
            ->out,
        " ", -1);
    assert_true(g_strv_length(names) > LEAST_MUTANTS);
    g_autofree char *all = g_strjoinv(",", names);
    const char *verdicts =
        expect(1, "worldbench check --threads 1 --spec %s %s %s --kernel %sfaithful", spec, plugin,
               small_world, all)
            ->out;
    assert_null(strstr(verdicts, "faithful"));
    for (char **name = names; **name; name++) {
        g_autofree char *failure = g_strdup_printf(": %s (", *name);
        assert_contains(verdicts, failure);
    }
}

int main(int count, char **arguments) {
    if (count != 3)
        return 2;
    spec = arguments[1];
    small_world = arguments[2];
    const struct CMUnitTest tests[] = {workspace_test(every_kernel_passes_the_edge_cases),
                                       workspace_test(every_mutant_is_caught)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
