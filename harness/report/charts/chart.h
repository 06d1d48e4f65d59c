/* A chart is a JSON object that templates/chart.gp turns into a gnuplot script. */
#ifndef HARNESS_REPORT_CHART_H
#define HARNESS_REPORT_CHART_H

#include "results/statistics.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/json.h"

/* A style is a colour and a marker. */
enum { FLOOR_STYLE, PEER_STYLE, FIRST_KERNEL_STYLE };

const char *style_colour(size_t style);

/* `kind` is "bars", "lines" or "map". The slug is letters, digits and dashes, for a file's name. */
json_t *chart_new(const char *kind, const char *slug, const char *title, const char *x_label,
                  const char *y_label);

void chart_caption(json_t *chart, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Bars run from the top down, each with its text at its end. */
void chart_add_bar(json_t *chart, const char *name, size_t style, estimate length,
                   const char *text);

/* Points go to the last line. */
void chart_add_line(json_t *chart, const char *name, size_t style);
void chart_add_point(json_t *chart, double x, estimate y);

/* A vertical line. */
void chart_add_marker(json_t *chart, double x, const char *text);

/* A cell of a map, in the colour of a name in the key. Columns and rows count from 0. */
void chart_add_cell(json_t *chart, const char *name, size_t style, size_t column, size_t row,
                    double value, const char *text);

/* `axis` is "x" or "y". Without ticks, an axis gets its own. */
void chart_add_tick(json_t *chart, const char *axis, double position, const char *text);
void chart_use_log(json_t *chart, const char *axis);

/* Lets a linear axis of values start above 0. */
void chart_zoom_in(json_t *chart);

/* Gives it its place in a page, and the name of its files. */
void chart_number(json_t *chart, size_t number);

/* layout.c: works out ranges, ticks and size. False if there is nothing to draw. */
bool chart_lay_out(json_t *chart);

/* gnuplot.c: gives each chart its "svg" in base64, unless gnuplot is lacking. With a `folder`, adds
 * each to the batch as SVG, PDF, data and script there. */
bool charts_draw(const json_t *charts, const char *folder, file_batch *files, bool *lacks_gnuplot,
                 GError **error);

#endif
