/* One kernel's object, and the calls of a phase on it. Jobs with the same parameters share one. */
#ifndef HARNESS_MODULE_SESSION_H
#define HARNESS_MODULE_SESSION_H

#include "module/job.h"

/* Fill in the first three, and leave the rest zeros. */
typedef struct session {
    const wb_spec *spec;
    const wb_phase *phase;
    wb_options options;
    void *state;
    host_job *creator;
    wb_context context;
    const host_job *set_up; /* the job that the phase's `setup` last had */
} session;

/* Lends the job the kernel and the state, and counts its items. Returns why the spec declines the
 * kernel there, or NULL. */
const char *session_admit(session *s, host_job *h);

/* The job must have been admitted, and must last until session_close. */
wb_status session_create(session *s, host_job *h);
void session_close(session *s);

/* The untimed steps before a run: `setup` if it is due, and `reset`. */
wb_status session_ready(session *s, host_job *h);

/* Those, and then a run on poisoned outputs, of which it gives the time. */
wb_status session_run_poisoned(session *s, host_job *h, double *seconds);

/* Cuts the job's count down to what a run gets through in about so many seconds. */
void session_shorten(session *s, host_job *h, double seconds);

/* The bytes that a run reads and writes. */
size_t session_data_bytes(const session *s, const host_job *h);

#endif
