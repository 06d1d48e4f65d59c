#include "cli/verdict_options.h"
#include "gate/stored.h"

static exit_status run(const command *self, char **arguments, GError **error) {
    g_auto(verdict_options) judging = {};
    g_autofree char *drift_text = nullptr;
    const GOptionEntry entries[] = {VERDICT_OPTIONS(judging),
                                    TEXT_OPTION("drift", &drift_text, "PERCENT",
                                                "The allowance for drift between the runs (10)"),
                                    {0}};
    g_auto(GStrv) paths = command_parse(self, arguments, entries, error);
    g_auto(result_set) before = {};
    g_auto(result_set) after = {};
    double drift = 0.1;
    if (!paths || !parse_percent("--drift", drift_text, &drift, error) ||
        !result_set_read(&before, (char *[]){paths[0], nullptr}, error) ||
        !result_set_read(&after, paths + 1, error))
        return EXIT_BAD_INPUT;
    rules by;
    if (!verdict_options_rules(&judging, 1.5 * drift, &by, error))
        return EXIT_BAD_INPUT;
    g_auto(findings) found = findings_new(self->name);
    json_array_extend(found.notes, before.notes);
    json_array_extend(found.notes, after.notes);
    g_auto(stored_run) old_run = stored_run_of(&before, found.notes);
    g_auto(stored_run) new_run = stored_run_of(&after, found.notes);
    const stored_run runs[2] = {old_run, new_run};
    for (int which = 0; which < 2; which++)
        found.sides[which] = g_strdup_printf("%s (commit %s)", paths[which],
                                             json_text_at(runs[which].run, "commit"));
    stored_compare(runs, drift, &by, &found);
    return verdict_options_conclude(&judging, &found, error);
}

const command compare_command = {
    "compare", "OLD.jsonl NEW.jsonl", "Judge two stored runs, as far as that is honest", 2, 2, run};
