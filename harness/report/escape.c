#include "report/template.h"

#include <csv.h>
#include <string.h>

void escape_html(FILE *out, const char *text) {
    g_autofree char *escaped = g_markup_escape_text(text, -1);
    fputs(escaped, out);
}

void escape_markdown(FILE *out, const char *text) {
    for (; *text; text++) {
        if (strchr("<>&", *text))
            fputs(*text == '<' ? "&lt;" : *text == '>' ? "&gt;" : "&amp;", out);
        else
            fprintf(out, strchr("\\`*_[]|~$#", *text) ? "\\%c" : "%c", *text);
    }
}

void escape_latex(FILE *out, const char *text) {
    static const char *const commands[128] = {
        ['\\'] = "textbackslash", ['~'] = "textasciitilde", ['^'] = "textasciicircum",
        ['<'] = "textless",       ['>'] = "textgreater",    ['|'] = "textbar",
        ['`'] = "textasciigrave", ['"'] = "textquotedbl",   ['\''] = "textquotesingle"};
    for (; *text; text++) {
        const char *command = (unsigned char)*text < 128 ? commands[(unsigned char)*text] : nullptr;
        if (command)
            fprintf(out, "\\%s{}", command);
        else if (strchr("&%$#_{}", *text))
            fprintf(out, "\\%c", *text);
        else if (strchr("[]*", *text)) /* options of the \\ before a row */
            fprintf(out, "{%c}", *text);
        else if (strchr("-,", *text) && text[1] == *text) /* ligatures */
            fprintf(out, "%c{}", *text);
        else
            fputc(*text, out);
    }
}

/* Octal escapes, because gnuplot misreads a run of doubled single quotes, and between double quotes
 * would run what stands in backticks. After a 0, version 5 reads four digits and version 6 three,
 * so a digit that follows an escape is escaped too. */
void escape_gnuplot(FILE *out, const char *text) {
    for (bool is_escaped = false; *text; text++) {
        is_escaped = strchr("\"'`\\@", *text) || (is_escaped && g_ascii_isdigit(*text));
        fprintf(out, is_escaped ? "\\%03o" : "%c", *text);
        /* Its SVG passes &#x on as markup, and it reads \U+ as a code point. A word joiner, which
         * does not show, breaks both. */
        if ((*text == '&' && text[1] == '#') || *text == '\\')
            fputs("\xE2\x81\xA0", out);
    }
}

void write_csv_text(FILE *out, const char *text) {
    const char first = text[strspn(text, " ")];
    g_autofree char *field =
        g_strconcat(first && strchr("=+-@\t\r\n", first) ? "'" : "", text, nullptr);
    csv_fwrite(out, field, strlen(field));
}
