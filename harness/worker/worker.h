#ifndef HARNESS_WORKER_WORKER_H
#define HARNESS_WORKER_WORKER_H

/* The whole life of a worker process, which runs one case as protocol.h describes. */
void worker_serve(void);

#endif
