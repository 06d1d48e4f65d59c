#include "support/text.h"

#include <math.h>
#include <string.h>

/* Three significant digits, in the largest unit that keeps the value from 1 up. */
static figure scaled(double value, double step, const char *const *units) {
    figure f = {"-"};
    if (!isfinite(value))
        return f;
    for (; value >= 999.5 && units[1]; units++)
        value /= step;
    const int decimals =
        value == 0 ? 0 : 3 - (value >= 0.0995) - (value >= 9.995) - (value >= 99.95);
    g_snprintf(f.text, sizeof f.text, "%.*f%s", decimals, value, *units);
    return f;
}

figure format_time(double nanoseconds) {
    return scaled(nanoseconds, 1000, (const char *const[]){" ns", " us", " ms", " s", nullptr});
}

figure format_count(double count) {
    return scaled(count, 1000, (const char *const[]){"", " k", " M", " G", " T", nullptr});
}

figure format_bytes(double bytes) {
    return scaled(bytes, 1024,
                  (const char *const[]){" B", " KiB", " MiB", " GiB", " TiB", nullptr});
}

figure format_ratio(double ratio) {
    return scaled(ratio, 1, (const char *const[]){"x", nullptr});
}

figure format_percent(double share) {
    figure f = {"-"};
    if (isfinite(share))
        g_snprintf(f.text, sizeof f.text, "%.1f%%", 100 * share);
    return f;
}

static size_t character_width(const char *at) {
    gunichar character = g_utf8_get_char(at);
    if (g_unichar_iszerowidth(character))
        return 0;
    return g_unichar_iswide(character) ? 2 : 1;
}

size_t text_width(const char *text) {
    size_t width = 0;
    for (; *text; text = g_utf8_next_char(text))
        width += character_width(text);
    return width;
}

/* The end of the longest start of the text that fits. */
static const char *after_columns(const char *text, size_t columns) {
    for (; *text && character_width(text) <= columns; text = g_utf8_next_char(text))
        columns -= character_width(text);
    return text;
}

char *text_printable(const char *text) {
    char *clean = g_utf8_make_valid(text, -1);
    for (char *at = clean; *at; at = g_utf8_next_char(at))
        if (g_unichar_iscntrl(g_utf8_get_char(at)) || (g_utf8_get_char(at) | 1) == 0xFFFF)
            memset(at, '?', (size_t)(g_utf8_next_char(at) - at));
    return clean;
}

char *text_shorten(const char *text, size_t columns) {
    g_autofree char *clean = text_printable(text);
    const size_t width = text_width(clean);
    if (width <= columns || columns < 5)
        return g_steal_pointer(&clean);
    const size_t head = (columns - 3) / 3;
    const char *tail = after_columns(clean, width - (columns - 3 - head));
    if (text_width(tail) > columns - 3 - head)
        tail = g_utf8_next_char(tail);
    return g_strdup_printf("%.*s...%s", (int)(after_columns(clean, head) - clean), clean, tail);
}

void text_print_wrapped(FILE *out, size_t indent, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *text = text_printable(raw);
    size_t margin = 0;
    for (const char *rest = text; *rest; margin = indent) {
        const char *end = after_columns(rest, TEXT_COLUMNS - margin);
        const char *space = *end ? g_strrstr_len(rest, end - rest + 1, " ") : nullptr;
        if (space && space > rest + indent)
            end = space;
        fprintf(out, "%*s%.*s\n", (int)margin, "", (int)(end - rest), rest);
        rest = end + strspn(end, " ");
    }
}
