#include "build_info.h"
#include "cli/command.h"
#include "machine/pinning.h"
#include "support/json.h"
#include "support/temporaries.h"
#include "worker/worker.h"

#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static const command *const commands[] = {
    &run_command,   &report_command, &gate_command,  &compare_command, &history_command,
    &check_command, &solve_command,  &world_command, &list_command,    &machine_command};

static void print_usage(FILE *out) {
    fputs("worldbench times and checks the spatial kernels of games and simulations.\n\n", out);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        fprintf(out, "  %-8s %-30s %s\n", commands[i]->name, commands[i]->operands,
                commands[i]->summary);
    fputs("\nStart with 'worldbench run quick'. Each command has --help.\n", out);
}

static exit_status dispatch(char **arguments, GError **error) {
    const char *name = arguments[1];
    if (!name || g_strv_contains((const char *[]){"--help", "-h", "help", nullptr}, name)) {
        print_usage(name ? stdout : stderr);
        return name ? EXIT_FINE : EXIT_BAD_INPUT;
    }
    if (g_str_equal(name, "--version")) {
        puts("worldbench " BUILD_VERSION " (" BUILD_COMMIT ")");
        return EXIT_FINE;
    }
    if (g_str_equal(name, "worker")) {
        worker_serve();
        return EXIT_FINE;
    }
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (g_str_equal(name, commands[i]->name))
            return commands[i]->run(commands[i], arguments, error);
        g_ptr_array_add(known, (char *)commands[i]->name);
    }
    set_unknown_name_error(error, "command", name, known);
    return EXIT_BAD_INPUT;
}

[[noreturn]] static void run_out_of_memory(void) {
    fputs("worldbench: out of memory\n", stderr);
    temporaries_remove_at_exit();
    _exit(EXIT_BAD_INPUT);
}

/* GLib would end with a trap and a place in its own source. */
static void on_fatal_error(const char *domain, GLogLevelFlags level, const char *message,
                           void *user) {
    if (strstr(message, "failed to allocate"))
        run_out_of_memory();
    g_log_default_handler(domain, level, message, user);
}

/* Parts of GLib, and of C++, abort when memory runs out. */
static void on_abort(int) {
    if (errno == ENOMEM)
        run_out_of_memory();
    temporaries_remove_at_exit();
    raise(SIGABRT);
}

/* Jansson would return NULL, and a value would be missing from a list without a word. */
static void *allocate_for_json(size_t bytes) {
    void *block = malloc(bytes);
    if (!block)
        run_out_of_memory();
    return block;
}

int main(int, char **arguments) {
    pinning_restore_initial();
    /* A limit on a file's size is then an error like any other. */
    signal(SIGXFSZ, SIG_IGN);
    /* Text is UTF-8 and numbers have a decimal point, whatever the user's locale. */
    setlocale(LC_CTYPE, "C.UTF-8");
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL | G_LOG_FLAG_RECURSION,
                      on_fatal_error, nullptr);
    json_set_alloc_funcs(allocate_for_json, free);
    sigaction(SIGABRT, &(struct sigaction){.sa_handler = on_abort, .sa_flags = (int)SA_RESETHAND},
              nullptr);
    temporaries_catch_signals();
    g_autoptr(GError) error = nullptr;
    exit_status status = dispatch(arguments, &error);
    if (!error && (fflush(stdout) != 0 || ferror(stdout)))
        set_error(&error, "cannot write the output: %s", g_strerror(errno));
    if (error)
        show_message("%s", error->message);
    return (int)(error && status == EXIT_FINE ? EXIT_BAD_INPUT : status);
}
