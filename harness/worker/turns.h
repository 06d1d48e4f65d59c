/* Workers that are compared take strict *turns* on the same CPUs and the same pages, so that
 * whatever else the machine does falls on them all alike. The order is written on a board in shared
 * memory. A worker sleeps until its turn, and wakes the next one itself:
 *
 *     A  warm, timed |             |       | warm, timed | timed |
 *     B              | warm, timed | timed |             |       | ...
 *
 * After another worker's turn comes an untimed call. It leaves the caches as this kernel's own
 * calls do, so the one before cannot change its time. */
#ifndef HARNESS_WORKER_TURNS_H
#define HARNESS_WORKER_TURNS_H

#include <stddef.h>
#include <stdint.h>

constexpr size_t MOST_IN_TURNS = 64;
constexpr size_t MOST_TURNS_EACH = 512;

typedef struct turn_board {
    _Atomic uint32_t position; /* of the turn in hand; `length` or more once all are over */
    _Atomic uint32_t arrivals; /* the first turn starts once every worker has come */
    _Atomic uint32_t bells[MOST_IN_TURNS]; /* what each worker sleeps on */
    uint32_t workers, length;
    uint8_t order[MOST_IN_TURNS * MOST_TURNS_EACH];
} turn_board;

/* A worker's place at the board. Fill in the first three, and leave the rest zeros. */
typedef struct turn_taker {
    turn_board *board;
    uint32_t number;
    int threads;   /* of its OpenMP team, which sleeps too */
    uint32_t next; /* the position after its last turn, or 0 before its first */
} turn_taker;

size_t turns_of(const turn_taker *t);

/* Ends the turn in hand, if there is one, and sleeps until the next or until all are over. Returns
 * whether there is a next. */
bool turns_wait(turn_taker *t);

/* Whether the turn in hand comes straight after one of the same worker's. */
bool turns_follows_own(const turn_taker *t);

/* Ends all turns at once, for a coordinator that has lost a worker. */
void turns_abandon(turn_board *board);

#endif
