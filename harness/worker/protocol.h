/* How a coordinator talks to a worker, which may come from another commit. Each message is one line
 * of JSON on a socket, and gets one reply with a `status` and, unless that is "ok", a `reason`.
 *
 *   "do"      With                            The worker               The reply has
 *   describe  protocol, plugins               lists, exits             build, kernels
 *   start     protocol, spec, phase, kernel,  pins, loads, verifies    items, data_bytes,
 *             isa, plugin, threads, params,                            first_call_ns, work_share
 *             changed, cpus, cold, inputs,
 *             call_seconds, spec_plugin
 *   time      seconds                         warms up, times          samples_ns, metrics
 *   slice     calls, first_world              calls once, times calls  samples_ns, metrics
 *   open      as start, but no inputs          finds the kernel
 *   edge      entry, layout, is_new_mode      verifies an edge case
 *   finish                                    verifies again, exits    peak_bytes, cpus
 *
 * "isa" is a cap. "inputs" lists entries of shared_arrays.h, for the file at WORKER_INPUTS.
 * "changed" names the spec's parameters that are not at their defaults. A worker that lacks one of
 * those, or the spec, phase or kernel, has the status "absent"; it takes its own default for one
 * that is not sent. A phase that can is cut down to the prefix of its work that fits in
 * "call_seconds"; its samples are then scaled up by the "work_share". */
#ifndef HARNESS_WORKER_PROTOCOL_H
#define HARNESS_WORKER_PROTOCOL_H

#include "support/json.h"

constexpr int WORKER_PROTOCOL = 1;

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
