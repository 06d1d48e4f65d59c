#include "report/document/document.h"

#include <math.h>
#include <string.h>

constexpr int NAMED_LEADERS = 4;

static figure replaced(figure f, const char *plain, const char *typeset) {
    g_autoptr(GString) text = g_string_new(f.text);
    g_string_replace(text, plain, typeset, 1);
    g_strlcpy(f.text, g_str_equal(text->str, "-") ? "–" : text->str, sizeof f.text);
    return f;
}

figure typeset_ratio(double ratio) {
    return replaced(format_ratio(ratio), "x", "×");
}

figure typeset_time(double nanoseconds) {
    return replaced(format_time(nanoseconds), "us", "µs");
}

figure threads_text(int threads) {
    figure f;
    g_snprintf(f.text, sizeof f.text, "%d thread%s", threads, threads == 1 ? "" : "s");
    return f;
}

char *interval_text(estimate ratio) {
    if (!(ratio.high > ratio.low * (1 + 1e-9)))
        return g_strdup(typeset_ratio(ratio.value).text);
    return g_strdup_printf("%s (%s–%s)", typeset_ratio(ratio.value).text,
                           replaced(format_ratio(ratio.low), "x", "").text,
                           replaced(format_ratio(ratio.high), "x", "").text);
}

char *worlds_text(size_t worlds) {
    return g_strdup_printf("%zu world%s", worlds, worlds == 1 ? "" : "s");
}

char *item_name(const section *s) {
    const int length = (int)strlen(s->unit);
    if (g_str_has_suffix(s->unit, "ies"))
        return g_strdup_printf("%.*sy", length - 3, s->unit);
    return g_strndup(s->unit, (size_t)(length - g_str_has_suffix(s->unit, "s")));
}

char *leaders_text(const standings *table, const char *last_joint) {
    GString *text = g_string_new(nullptr);
    const size_t named = table->leaders > NAMED_LEADERS ? NAMED_LEADERS - 1 : table->leaders;
    for (size_t i = 0; i < named; i++) {
        if (i > 0)
            g_string_append(text, i + 1 == table->leaders ? last_joint : ", ");
        g_string_append(text, contender_at(table, i).kernel->name);
    }
    if (named < table->leaders)
        g_string_append_printf(text, "%s%zu others", last_joint, table->leaders - named);
    return g_string_free(text, FALSE);
}
