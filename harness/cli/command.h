/* The commands, and what they share. */
#ifndef HARNESS_CLI_COMMAND_H
#define HARNESS_CLI_COMMAND_H

#include "support/errors.h"

typedef enum exit_status {
    EXIT_FINE = 0,
    EXIT_KERNEL_FAILED = 1, /* a wrong answer, a crash, a time-out or a regression */
    EXIT_BAD_INPUT = 2,
    EXIT_UNDECIDED = 3, /* a gate could not rule out a large slowdown */
} exit_status;

typedef struct command command;

struct command {
    const char *name;
    const char *operands; /* for the usage line */
    const char *summary;
    int least_operands, most_operands;
    /* `arguments` is the whole command line. */
    exit_status (*run)(const command *self, char **arguments, GError **error);
};

extern const command list_command, machine_command, run_command, check_command, solve_command,
    world_command, report_command, gate_command, compare_command, history_command;

/* Parses the options, and returns the operands or NULL. Handles --help by itself. */
GStrv command_parse(const command *self, char **arguments, const GOptionEntry *options,
                    GError **error);

/* To standard error. */
void show_message(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Every value is taken as bytes, as a file name is, so that none depends on the locale. */
#define TEXT_OPTION(name, target, value, help)                                                     \
    {name, 0, 0, G_OPTION_ARG_FILENAME, target, help, value}
#define LIST_OPTION(name, target, value, help)                                                     \
    {name, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, target, help, value}
#define FLAG_OPTION(name, target, help) {name, 0, 0, G_OPTION_ARG_NONE, target, help, nullptr}
#define PLUGIN_OPTION(target)                                                                      \
    LIST_OPTION("plugin", target, "FILE", "Add the kernels, specs and generators of a plug-in")

#endif
