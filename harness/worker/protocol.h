/* How a coordinator talks to a worker, which may come from another commit. Each message is one line
 * of JSON on a socket, and gets one reply with a `status` and, unless that is "ok", a `reason`.
 *
 *   "do"      With                            The worker               The reply has
 *   describe  protocol, plugins               lists, exits             build, kernels
 *   start     protocol, spec, phase, kernel,  pins, maps, verifies,    items, count, data_bytes,
 *             isa, plugin, spec_plugin,       warms up                 first_call_ns, call_seconds,
 *             threads, params, changed, cpus,                          held_bytes
 *             cold, inputs, writable, verifies,
 *             call_seconds, warm_up_seconds
 *   turns     number, count, calls, warms     takes its turns          turns_ns, work_share
 *   open      as start, but no inputs         finds the kernel
 *   edge      entry, layout, is_new_mode      verifies an edge case
 *   finish    seconds                         verifies again, exits    peak_bytes, cpus, metrics
 *
 * "isa" is a cap. "inputs" lists entries of shared_arrays.h, for the file at WORKER_INPUTS, whose
 * "writable" part starts with the board of turns.h. "changed" names the spec's parameters that are
 * not at their defaults. A worker that lacks one of those, or the spec, phase or kernel, has the
 * status "absent"; it takes its own default for one that is not sent. A phase that can is cut down
 * to the "count" of items that fit in "call_seconds"; its times are then scaled up by the
 * "work_share". Without "verifies", start and finish reply with only the status. */
#ifndef HARNESS_WORKER_PROTOCOL_H
#define HARNESS_WORKER_PROTOCOL_H

#include "support/json.h"

constexpr int WORKER_PROTOCOL = 2;

/* A worker's file descriptors. */
constexpr int WORKER_CHANNEL = 3;
constexpr int WORKER_INPUTS = 4;

bool message_send(int channel, const json_t *message);

/* The next message, or NULL if the other side has gone or the deadline, in GLib's monotonic
 * microseconds, has passed. */
json_t *message_receive(int channel, gint64 *deadline);

/* A reply with any status but "ok". */
json_t *message_failure(const char *status, const char *format, ...) G_GNUC_PRINTF(2, 3);

static inline bool ends_worker(const json_t *message) {
    return json_text_is(message, "do", "finish") || json_text_is(message, "do", "describe");
}

static inline bool is_ok(const json_t *reply_or_record) {
    return json_text_is(reply_or_record, "status", "ok");
}

#endif
