/* A report as JSON, for any of the templates. All its strings are plain text. */
#ifndef HARNESS_REPORT_DOCUMENT_H
#define HARNESS_REPORT_DOCUMENT_H

#include "report/analysis/contest.h"
#include "report/document/table.h"
#include "report/facts.h"
#include "support/text.h"

/* "charts" lists every chart, still to be drawn. Tables are cut at `most_rows`, and say so. */
json_t *document_build(const model *m, size_t most_rows);

/* words.c: figures as a paper sets them. */
figure typeset_ratio(double ratio);
figure typeset_time(double nanoseconds);
figure threads_text(int threads);
char *interval_text(estimate ratio); /* 12.3× (11.9–12.7) */
char *worlds_text(size_t worlds);    /* 7 worlds */
char *item_name(const section *s);   /* the unit in the singular */
char *leaders_text(const standings *table, const char *last_joint);

/* answers.c: who wins, and where that changes. */
json_t *answer_for(const section *s);

/* result_tables.c */
json_t *ranking_table(const section *s, int threads, size_t most_rows);
json_t *worlds_table(const section *s, size_t most_rows);
json_t *cases_table(const section *s, size_t most_rows);
void add_untimed_rows(const section *s, json_t *failures, json_t *skips);

/* These append to an array whichever charts the data supports, and leave the layout to the caller.
 */
void add_ranking_charts(json_t *charts, const section *s); /* overview_charts.c */
void add_all_jobs_chart(json_t *charts, const model *m);
void add_cost_charts(json_t *charts, const section *s);
void add_sweep_charts(json_t *charts, const section *s); /* sweep_charts.c */

/* The most kernels in a chart. */
constexpr int CHARTED_KERNELS = 12;

/* side_by_side.c: a table and a chart for sections that differ only in their setup. */
json_t *side_by_side(const GPtrArray *sections, size_t most_rows);

/* method.c */
json_t *method_of(const setup *on);

#endif
