#include "worker/turns.h"

#include <limits.h>
#include <linux/futex.h>
#include <omp.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

static void ring(turn_board *board, uint32_t worker) {
    board->bells[worker]++;
    syscall(SYS_futex, &board->bells[worker], FUTEX_WAKE, INT_MAX, nullptr, nullptr, 0);
}

static void ring_for(turn_board *board, uint32_t position) {
    if (position < board->length)
        ring(board, board->order[position]);
    for (uint32_t worker = 0; position >= board->length && worker < board->workers; worker++)
        ring(board, worker);
}

void turns_abandon(turn_board *board) {
    board->position = board->length;
    board->arrivals = board->workers;
    ring_for(board, board->length);
}

size_t turns_of(const turn_taker *t) {
    size_t count = 0;
    for (uint32_t i = 0; i < t->board->length; i++)
        count += t->board->order[i] == t->number;
    return count;
}

static void hand_over(turn_board *board, bool is_first) {
    if (!is_first)
        ring_for(board, ++board->position);
    else if (++board->arrivals == board->workers)
        ring_for(board, 0);
}

static void sleep_until(const turn_taker *t, uint32_t position) {
    turn_board *board = t->board;
    for (;;) {
        const uint32_t rung = board->bells[t->number];
        if (board->arrivals >= board->workers && board->position >= position)
            return;
        syscall(SYS_futex, &board->bells[t->number], FUTEX_WAIT, rung, nullptr, nullptr, 0);
    }
}

/* The whole team sleeps here. Left outside, its idle threads would spin on the next worker's CPUs.
 */
bool turns_wait(turn_taker *t) {
    turn_board *board = t->board;
    uint32_t position = t->next;
    while (position < board->length && board->order[position] != t->number)
        position++;
#pragma omp parallel num_threads(t->threads)
    {
        if (omp_get_thread_num() == 0)
            hand_over(board, t->next == 0);
        sleep_until(t, position);
        /* The thread that woke this one may not have gone to sleep yet. */
        sched_yield();
    }
    t->next = position + 1;
    return board->position < board->length;
}

bool turns_follows_own(const turn_taker *t) {
    return t->next >= 2 && t->board->order[t->next - 2] == t->number;
}
