/* For phases that are a series of steps, of which the slowest costs a frame. */
#ifndef HARNESS_WORKER_LATENCY_H
#define HARNESS_WORKER_LATENCY_H

#include "module/session.h"

/* Reports the metrics `mean`, `p99` and `worst`, of each step's median over several replays. So a
 * step that is slow every time counts, and an interruption does not. */
void latency_report(session *s, host_job *h, double seconds);

#endif
