#include "history/history.h"
#include "cli/command.h"
#include "cli/publish.h"
#include "support/files.h"
#include "support/text.h"

static void print_history(const json_t *document) {
    const json_t *events = json_object_get(document, "events");
    const char *last_case = "";
    for (size_t i = 0; i < json_array_size(events); i++) {
        const json_t *event = json_array_get(events, i);
        if (!json_text_is(event, "case", last_case))
            text_print_wrapped(stdout, 4, "%s", json_text_at(event, "case"));
        text_print_wrapped(stdout, 4, "  %s", json_text_at(event, "text"));
        last_case = json_text_at(event, "case");
    }
    const json_t *notes = json_object_get(document, "notes");
    for (size_t i = 0; i < json_array_size(notes); i++)
        text_print_wrapped(stdout, 6, "Note: %s", json_string_value(json_array_get(notes, i)));
    puts(json_text_at(document, "subtitle"));
}

static exit_status run(const command *self, char **arguments, GError **error) {
    g_autofree char *out = nullptr;
    g_autofree char *figures = nullptr;
    const GOptionEntry entries[] = {
        TEXT_OPTION("out", &out, "F.html", "Write a page with a chart for each case"),
        FIGURES_OPTION(&figures),
        {0}};
    g_auto(GStrv) paths = command_parse(self, arguments, entries, error);
    if (paths && out && !has_extension(out, ".html"))
        set_error(error, "%s: the name must end in .html", out);
    g_auto(result_set) results = {};
    if (*error || !result_set_read(&results, paths, error))
        return EXIT_BAD_INPUT;
    g_autoptr(json_t) document = history_of(&results);
    print_history(document);
    const template_job page = {"history.html", escape_html, document};
    return publish(document, out || figures, figures, out, write_template, &page, error)
               ? EXIT_FINE
               : EXIT_BAD_INPUT;
}

const command history_command = {"history", "F.jsonl...", "Find steps and drift over commits",
                                 1,         G_MAXINT,     run};
