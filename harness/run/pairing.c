#include "run/pairing.h"

#include "results/record.h"
#include "results/statistics.h"

#include <math.h>
#include <poll.h>

/* Turns are short, so that neighbours meet the same noise, but long beside a reading of the clock.
 */
constexpr double TIMED_SECONDS = 0.0002;

/* A longer call is hardly changed by what the caches held before it. */
constexpr double LONGEST_WARMED_SECONDS = 0.05;

/* In a record. */
constexpr size_t MOST_SAMPLES = 20;

void pace_fit(pace *p, double seconds) {
    const double call = fmax(p->call_seconds, 1e-9);
    p->warms = call < LONGEST_WARMED_SECONDS;
    p->calls = (size_t)fmax(1, fmax(TIMED_SECONDS, seconds / MOST_TURNS_EACH) / call);
    const double turn = call * ((double)p->calls + (p->warms ? 0.75 : 0));
    p->turns = (size_t)fmin(fmax(1, seconds / turn), MOST_TURNS_EACH);
}

json_t *participant_ask(participant *p, json_t *message, double timeout) {
    g_autoptr(json_t) sent = message;
    json_t *reply = worker_ask(&p->worker, sent, timeout);
    record_absorb(p->record, reply);
    return reply;
}

/* Every other lap runs backwards, and a coin says which, so no worker gains from going first. */
static void write_order(turn_board *board, participant *const *all, size_t count) {
    size_t laps = 0;
    for (size_t i = 0; i < count; i++)
        laps = MAX(laps, all[i]->pace.turns);
    board->position = board->arrivals = board->length = 0;
    board->workers = (uint32_t)count;
    const size_t coin = (size_t)g_random_boolean();
    for (size_t lap = 0; lap < laps; lap++) {
        for (size_t place = 0; place < count; place++) {
            const size_t i = (lap + coin) % 2 ? count - 1 - place : place;
            const size_t turns = all[i]->pace.turns;
            if (((lap + 1) * turns + laps / 2) / laps > (lap * turns + laps / 2) / laps)
                board->order[board->length++] = (uint8_t)i;
        }
    }
}

/* Workers reply only once all turns are over, so one that speaks or ends before that has failed.
 * Returns the one whose turn has lasted past the timeout, or `count`. Time for which the job was
 * suspended does not count. */
static size_t watch(turn_board *board, participant *const *all, size_t count, double timeout) {
    struct pollfd channels[MOST_IN_TURNS];
    for (size_t i = 0; i < count; i++)
        channels[i] = (struct pollfd){all[i]->worker.channel, POLLIN, 0};
    const double interval = fmin(timeout, 1);
    uint32_t position = 0;
    for (double stuck = 0; stuck < timeout;) {
        if (poll(channels, count, (int)(1000 * interval) + 1) > 0)
            return count;
        stuck = board->position == position ? stuck + interval : 0;
        position = board->position;
    }
    return position < board->length ? board->order[position] : count;
}

/* Each sample is the median of some turns in a row. */
static json_t *samples_of(const json_t *turns_ns) {
    const size_t turns = json_array_size(turns_ns);
    const size_t count = MIN(turns, MOST_SAMPLES);
    double times[MOST_TURNS_EACH];
    json_t *samples = json_array();
    for (size_t i = 0; i < MIN(turns, MOST_TURNS_EACH); i++)
        times[i] = json_number_value(json_array_get(turns_ns, i));
    for (size_t i = 0; i < count; i++) {
        const size_t first = i * turns / count;
        json_array_append_new(samples,
                              json_real(median_of(times + first, (i + 1) * turns / count - first)));
    }
    return json_pack("{so}", "samples_ns", samples);
}

bool pairing_take_turns(turn_board *board, participant *const *all, size_t count, double timeout) {
    g_assert(count > 0 && count <= MOST_IN_TURNS);
    write_order(board, all, count);
    double longest = 0;
    for (size_t i = 0; i < count; i++) {
        const pace *p = &all[i]->pace;
        g_autoptr(json_t) message =
            json_pack("{ss sI sI sI sb}", "do", "turns", "number", (json_int_t)i, "count",
                      (json_int_t)p->count, "calls", (json_int_t)p->calls, "warms", p->warms);
        message_send(all[i]->worker.channel, message);
        longest = fmax(longest, p->call_seconds * (double)(p->calls + 1));
    }
    timeout += 3 * longest;
    const size_t stuck = watch(board, all, count, timeout);
    bool are_well = board->position >= board->length;
    turns_abandon(board);
    for (size_t i = 0; i < count; i++) {
        g_autoptr(json_t) reply = worker_await(&all[i]->worker, false, i == stuck ? 0 : timeout);
        if (i == stuck)
            json_object_set_new(reply, "reason", json_sprintf("no answer in %.3g s", timeout));
        record_absorb(all[i]->record, reply);
        json_decref(all[i]->turns_ns);
        all[i]->turns_ns = json_incref(json_object_get(reply, "turns_ns"));
        are_well &= is_ok(reply);
        all[i]->pace.call_seconds = json_number_at(reply, "call_seconds");
    }
    for (size_t i = 0; are_well && i < count; i++) {
        g_autoptr(json_t) samples = samples_of(all[i]->turns_ns);
        record_absorb(all[i]->record, samples);
    }
    return are_well;
}
