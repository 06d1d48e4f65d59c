/* Fills the files in templates/ from JSON, in a small part of the Mustache language:
 *
 *   {{name}}              the value, escaped for the format; {{.}} is the value in hand
 *   {{#name}}..{{/name}}  once for each element of an array, or once if the value is set
 *   {{^name}}..{{/name}}  once if it is not set: absent, false, "" or []
 *   {{?name}}..{{/name}}  once if it is set
 *   {{>file}}             another template
 *
 * A name is looked for in the value in hand, and then in those around it. No tag leaves a value
 * unescaped, so users' text stays text. */
#ifndef HARNESS_REPORT_TEMPLATE_H
#define HARNESS_REPORT_TEMPLATE_H

#include "support/errors.h"
#include "support/json.h"

#include <stdio.h>

typedef void escaper(FILE *out, const char *text);

/* escape.c: each takes text without control characters. */
escaper escape_html, escape_markdown, escape_latex;
escaper escape_gnuplot; /* for use between double quotes */

/* escape.c: a quoted field that no spreadsheet takes for a formula. */
void write_csv_text(FILE *out, const char *text);

typedef struct template_job {
    const char *name;
    escaper *escape;
    const json_t *values;
} template_job;

/* A file_writer whose content is a template_job. */
bool write_template(FILE *out, const void *content, GError **error);

#endif
