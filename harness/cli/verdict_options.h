/* The options with which `gate` and `compare` judge and report. */
#ifndef HARNESS_CLI_VERDICT_OPTIONS_H
#define HARNESS_CLI_VERDICT_OPTIONS_H

#include "cli/command.h"
#include "gate/findings.h"

typedef struct verdict_options {
    char *threshold, *resolution, *memory_threshold, *summary, *junit;
    GStrv accepted;
    gboolean fail_on_inconclusive;
} verdict_options;

/* clang-format off */
#define VERDICT_OPTIONS(o)                                                                         \
    TEXT_OPTION("threshold", &(o).threshold, "PERCENT", "The smallest slowdown that fails (1)"),   \
    TEXT_OPTION("resolution", &(o).resolution, "PERCENT", "The widest interval that is 'same'"),   \
    TEXT_OPTION("memory-threshold", &(o).memory_threshold, "PERCENT", "The growth that fails (10)"), \
    FLAG_OPTION("fail-on-inconclusive", &(o).fail_on_inconclusive, "Fail on what is undecided"),   \
    LIST_OPTION("accept", &(o).accepted, "ID", "Let a case pass; * matches anything"),             \
    TEXT_OPTION("summary", &(o).summary, "F.md", "Write a Markdown summary"),                      \
    TEXT_OPTION("junit", &(o).junit, "F.xml", "Write JUnit XML")
/* clang-format on */

/* A share from text such as "2.5" or "2.5%". It stays as it is if `text` is NULL. */
bool parse_percent(const char *name, const char *text, double *share, GError **error);

/* The resolution defaults to twice the threshold, plus `allowance`. */
bool verdict_options_rules(const verdict_options *o, double allowance, rules *made, GError **error);

/* Writes the files, and gives the exit status. */
exit_status verdict_options_conclude(const verdict_options *o, const findings *found,
                                     GError **error);

void verdict_options_clear(verdict_options *o);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(verdict_options, verdict_options_clear)

#endif
