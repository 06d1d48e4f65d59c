/* Progress on standard error: one line that is redrawn on a terminal, or else a line a world. */
#ifndef HARNESS_RUN_PROGRESS_H
#define HARNESS_RUN_PROGRESS_H

#include <glib.h>

typedef struct progress {
    size_t groups, steps;  /* planned; a step is one case in one round */
    double timing_seconds; /* planned */
    size_t group, step;    /* begun */
    size_t group_end;      /* the step after this group's last */
    double seconds_a_step; /* of timing, in this group */
    double timed_seconds;  /* planned for the steps begun */
    gint64 start;
    const char *title;
    bool only_on_terminal, is_silent;
} progress;

/* First tell it of every group, and then of each as it begins. */
void progress_plan(progress *p, size_t steps, double timing_seconds);
void progress_begin_group(progress *p, const char *title, size_t steps, double timing_seconds);
void progress_step(progress *p, const char *kernel);

/* Clears the line for other output. */
void progress_end_group(progress *p);

#endif
