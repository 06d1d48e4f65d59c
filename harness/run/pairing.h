/* Times some workers together, in the turns of worker/turns.h. `run` and `gate` both time this way.
 */
#ifndef HARNESS_RUN_PAIRING_H
#define HARNESS_RUN_PAIRING_H

#include "worker/process.h"
#include "worker/turns.h"

/* How a worker spends its turns. */
typedef struct pace {
    size_t count; /* of the items that a call does */
    double call_seconds;
    size_t calls, turns; /* the first is timed in each turn */
    bool warms;
} pace;

/* Fits turns into about so many seconds. Set the first two beforehand. */
void pace_fit(pace *p, double seconds);

typedef struct participant {
    worker_process worker;
    json_t *record; /* takes in every reply */
    pace pace;
    json_t *turns_ns; /* the time of a call in each turn, for the caller to release; or NULL */
} participant;

/* Takes over the message. Returns the reply, for the caller to release. */
json_t *participant_ask(participant *p, json_t *message, double timeout);

/* Each has been started, and is well. One that has fewer turns than another takes them at even
 * intervals. Adds a round of samples to each record, or else returns false because a worker failed,
 * which its record then says. Each `call_seconds` becomes what the turns showed. */
bool pairing_take_turns(turn_board *board, participant *const *all, size_t count, double timeout);

#endif
