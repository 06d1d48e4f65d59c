#include "cli/command.h"

#include "support/text.h"

GStrv command_parse(const command *self, char **arguments, const GOptionEntry *options,
                    GError **error) {
    g_autofree char *program = g_strconcat("worldbench ", self->name, nullptr);
    g_set_prgname(program);
    g_autoptr(GOptionContext) context = g_option_context_new(self->operands);
    g_option_context_set_summary(context, self->summary);
    g_option_context_add_main_entries(context, options, nullptr);
    g_auto(GStrv) rest = g_strdupv(arguments + 1);
    if (!g_option_context_parse_strv(context, &rest, error)) {
        g_autoptr(GError) cause = g_steal_pointer(error);
        set_error(error, "%s; see '%s --help'", cause->message, program);
        return nullptr;
    }
    const int operands = (int)g_strv_length(rest) - 1;
    if (operands < self->least_operands || operands > self->most_operands) {
        set_error(error, "usage: %s %s [options]", program, self->operands);
        return nullptr;
    }
    return g_strdupv(rest + 1);
}

void show_message(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *message = text_printable(raw);
    fprintf(stderr, "worldbench: %s\n", message);
}
