/* Lays an edge case's arrays out so that a careless kernel shows. Each lies between two pages that
 * cannot be touched, inputs cannot be written, and what surrounds an output is checked. */
#ifndef HARNESS_WORKER_GUARDED_ARRAYS_H
#define HARNESS_WORKER_GUARDED_ARRAYS_H

#include "module/job.h"

typedef enum array_layout {
    LAYOUT_AT_END,   /* against the page after it */
    LAYOUT_AT_START, /* against the page before it */
    LAYOUT_STRIDED,  /* off its alignment, and with gaps between rows if it allows those */
    LAYOUT_COUNT,
} array_layout;

/* For a message. */
const char *layout_text(array_layout layout);

/* Moves a borrowed job's inputs to new pages, gives its outputs some, and binds it. The pages are
 * added to `mappings`, an array of GBytes, which must outlive their use. */
bool guarded_arrays_place(host_job *h, array_layout layout, GPtrArray *mappings);

/* Fails if something was written beside an output, or between its rows. */
bool guarded_arrays_check(host_job *h);

#endif
