#ifndef HARNESS_CLI_PUBLISH_H
#define HARNESS_CLI_PUBLISH_H

#include "report/template.h"
#include "support/files.h"

#define FIGURES_OPTION(target)                                                                     \
    TEXT_OPTION("figures", target, "DIR", "Also save each chart as SVG, PDF, data and script")

/* Draws a document's charts if `with_charts`, and writes `path` unless it is NULL. The file is
 * written even if the charts cannot be drawn, and that is an error only if `figures` asks for them.
 */
bool publish(json_t *document, bool with_charts, const char *figures, const char *path,
             file_writer *writer, const void *content, GError **error);

#endif
