/* The options with which `run`, `check` and `gate` choose their cases. */
#ifndef HARNESS_CLI_SELECTION_OPTIONS_H
#define HARNESS_CLI_SELECTION_OPTIONS_H

#include "cli/command.h"
#include "plan/selection.h"

/* Each has the options of the one before it. */
typedef enum option_level {
    OPTIONS_TO_CHECK,
    OPTIONS_TO_TIME,
    OPTIONS_TO_RANK,
} option_level;

typedef struct selection_options {
    GStrv operands, plugins;
    selection *chosen;
} selection_options;

/* `own` holds the command's other options. Clear the result even after a failure. */
bool selection_options_parse(selection_options *parsed, const command *self, char **arguments,
                             option_level level, const GOptionEntry *own, GError **error);
void selection_options_clear(selection_options *parsed);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(selection_options, selection_options_clear)

#endif
