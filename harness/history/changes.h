/* Steps and slow drift in a series of log times, one for each commit. */
#ifndef HARNESS_HISTORY_CHANGES_H
#define HARNESS_HISTORY_CHANGES_H

#include <glib.h>

typedef struct step {
    size_t at; /* the first point on the new level */
    double size;
} step;

typedef struct changes {
    GArray *steps;  /* in order */
    double drift;   /* from the first point to the last, steps apart; 0 if there is none */
    double *fitted; /* for each point */
} changes;

/* `least_noise` is what the runs themselves show. `series_count` series are searched in all, and
 * each must be the more convincing for it. */
changes changes_find(const double *values, size_t count, double least_noise, size_t series_count);

void changes_clear(changes *found);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(changes, changes_clear)

#endif
