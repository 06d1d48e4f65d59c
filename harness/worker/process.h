/* A worker, from the coordinator's side. */
#ifndef HARNESS_WORKER_PROCESS_H
#define HARNESS_WORKER_PROCESS_H

#include "worker/protocol.h"

typedef struct worker_process {
    GPid pid; /* 0 once it has ended */
    int channel;
} worker_process;

bool worker_spawn(worker_process *w, const char *executable, int inputs, GError **error);

/* Sends a message and returns the reply. A crash or silence for `timeout` seconds becomes a reply
 * too. After its last message or any reply but "ok", the worker has ended. */
json_t *worker_ask(worker_process *w, const json_t *message, double timeout);

/* Its second half, for a message that was sent with message_send. */
json_t *worker_await(worker_process *w, bool is_last, double timeout);

/* Appends a path in the form that messages carry it. */
void add_file_uri(json_t *uris, const char *path);

#endif
