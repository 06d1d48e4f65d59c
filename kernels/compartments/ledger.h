/* The ledger holds each compartment's id, area and gas, and what has happened to it in the edit
 * under way. A kernel knows a compartment by its *slot*, which is the index of its record. */
#ifndef WB_COMPARTMENTS_LEDGER_H
#define WB_COMPARTMENTS_LEDGER_H

#include "core/sort.h"

#include <worldbench/compartments_kernel.h>

typedef struct wb_record {
    wb_compartment_id id; /* 0 if the slot is free */
    uint32_t area;
    uint32_t seed;       /* the raster index of one of its tiles */
    wb_ledger_slot next; /* in its bucket, or among the free slots */
    uint32_t piece;      /* 0 unless the edit has touched it */
} wb_record;

/* A slot that the edit has touched. They count from 1. */
typedef struct wb_piece {
    wb_compartment_id id; /* of the old compartment; 0 if created */
    wb_ledger_slot slot;
    wb_ledger_slot origin; /* where that compartment's gas is */
    uint32_t survivors;    /* its tiles that were open before */
    uint32_t joined;       /* the piece that it was merged into, or itself */
    uint32_t rank;         /* the first tile near the edit, of a piece that is still itself */
} wb_piece;

struct wb_ledger {
    wb_context memory;
    uint32_t width, gases, count;
    wb_compartment_id next_id;
    uint64_t totals[WB_MAX_GASES];

    wb_record *records;
    uint64_t *gas;
    size_t capacity; /* in slots, with slot 0 */
    wb_ledger_slot last_slot, free_slots;
    wb_ledger_slot *buckets; /* by id */
    unsigned bucket_bits;

    size_t flips_reserved; /* what the arrays below have room for */
    wb_piece *pieces;
    wb_keyed *order;
    wb_compartment_event *events;
    uint32_t piece_count, event_count;
    bool needs_events; /* more than areas has changed */

    bool in_order; /* the kernel has called wb_ledger_promise_order */
    uint32_t block_side;
    size_t most_new_slots;
};

/* The most that an edit adds or touches. */
typedef struct wb_ledger_needs {
    size_t slots, pieces, events;
} wb_ledger_needs;

/* Readies the ledger for edits, after the last wb_ledger_found. False if memory ran out. */
bool wb_ledger_finish_build(wb_ledger *ledger);

bool wb_ledger_reserve(wb_ledger *ledger, wb_ledger_needs needs);

/* Reserves for the worst that so many tiles can do by opening or closing. */
bool wb_ledger_make_room(wb_ledger *ledger, size_t flips);

constexpr int WB_SLOTS_PER_FLIP = 4;

static inline bool wb_ledger_reserve_worst(wb_ledger *ledger, size_t flips) {
    return (flips <= ledger->flips_reserved &&
            ledger->count + WB_SLOTS_PER_FLIP * flips < ledger->capacity) ||
           wb_ledger_make_room(ledger, flips);
}

/* The slot with this id, or 0 if there is none. */
wb_ledger_slot wb_ledger_slot_of(const wb_ledger *ledger, wb_compartment_id id);

/* Gives the slot this id in place of any that it has. With 0 it has none. */
void wb_ledger_rename(wb_ledger *ledger, wb_ledger_slot slot, wb_compartment_id id);

static inline uint64_t *wb_ledger_gas(const wb_ledger *ledger, wb_ledger_slot slot) {
    return ledger->gas + (size_t)slot * ledger->gases;
}

/* events.c: applies the contract's two rules, once the edit is over and the ranks are set. */
void wb_ledger_make_events(wb_ledger *ledger);

/* The last step of every edit. */
static inline void wb_ledger_end(wb_ledger *ledger) {
    for (uint32_t i = 1; i <= ledger->piece_count; i++)
        ledger->records[ledger->pieces[i].slot].piece = 0;
    ledger->piece_count = 0;
    ledger->needs_events = false;
}

#endif
