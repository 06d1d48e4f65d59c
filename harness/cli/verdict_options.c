#include "cli/verdict_options.h"

#include "support/files.h"
#include "support/params.h"

#include <string.h>
#include <unistd.h>

bool parse_percent(const char *name, const char *text, double *share, GError **error) {
    if (!text)
        return true;
    g_autofree char *number = g_strndup(text, strlen(text) - (g_str_has_suffix(text, "%") ? 1 : 0));
    g_autoptr(json_t) percent =
        param_parse(&(param){name, WB_PARAM_REAL, .most = 10000}, number, error);
    *share = json_number_value(percent) / 100;
    return percent != nullptr;
}

/* Before minutes of timing, and so that no result file is taken for a summary. */
static bool check_output(const char *path, const char *extension, GError **error) {
    if (!path)
        return true;
    g_autofree char *folder = g_path_get_dirname(path);
    if (!has_extension(path, extension))
        return fail(error, "%s: the name must end in %s", path, extension);
    return access(folder, W_OK) == 0 || fail_errno(error, path);
}

bool verdict_options_rules(const verdict_options *o, double allowance, rules *made,
                           GError **error) {
    *made = (rules){0.01, 0, 0.1, o->fail_on_inconclusive, .accepted = o->accepted};
    if (!parse_percent("--threshold", o->threshold, &made->threshold, error))
        return false;
    made->resolution = 2 * made->threshold + allowance;
    return parse_percent("--resolution", o->resolution, &made->resolution, error) &&
           parse_percent("--memory-threshold", o->memory_threshold, &made->memory_threshold,
                         error) &&
           check_output(o->summary, ".md", error) && check_output(o->junit, ".xml", error);
}

exit_status verdict_options_conclude(const verdict_options *o, const findings *found,
                                     GError **error) {
    if (findings_all_skipped(found)) {
        set_error(error, "every case was skipped, so nothing was judged");
        return EXIT_BAD_INPUT;
    }
    const bool written = findings_conclude(found, o->summary, o->junit, error);
    if (findings_fail(found))
        return EXIT_KERNEL_FAILED;
    if (!written)
        return EXIT_BAD_INPUT;
    return findings_undecided(found) ? EXIT_UNDECIDED : EXIT_FINE;
}

void verdict_options_clear(verdict_options *o) {
    g_free(o->threshold);
    g_free(o->resolution);
    g_free(o->memory_threshold);
    g_free(o->summary);
    g_free(o->junit);
    g_strfreev(o->accepted);
}
