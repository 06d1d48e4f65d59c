#include "compartments/ledger.h"

#include "core/bits.h"
#include "core/invariants.h"
#include "core/scratch.h"

#include <string.h>

enum { RECORDS, GAS, BUCKETS, PIECES, ORDER, EVENTS };

/* The hash bucket of an id. Consecutive ids get consecutive buckets, from a start that changes each
 * time they have gone round the table. */
static wb_ledger_slot *bucket_of(const wb_ledger *ledger, wb_compartment_id id) {
    const uint64_t start = (id >> ledger->bucket_bits) * 0x9E3779B97F4A7C15 >> 32;
    return &ledger->buckets[(id + start) & wb_low_bits(ledger->bucket_bits)];
}

static void file_under_id(wb_ledger *ledger, wb_ledger_slot slot) {
    wb_record *record = &ledger->records[slot];
    if (!record->id)
        return;
    wb_ledger_slot *bucket = bucket_of(ledger, record->id);
    record->next = *bucket;
    *bucket = slot;
}

void wb_ledger_rename(wb_ledger *ledger, wb_ledger_slot slot, wb_compartment_id id) {
    wb_record *record = &ledger->records[slot];
    if (record->id == id)
        return;
    if (record->id) {
        wb_ledger_slot *link = bucket_of(ledger, record->id);
        while (*link != slot)
            link = &ledger->records[*link].next;
        *link = record->next;
    }
    record->id = id;
    file_under_id(ledger, slot);
}

wb_ledger_slot wb_ledger_slot_of(const wb_ledger *ledger, wb_compartment_id id) {
    wb_ledger_slot slot = *bucket_of(ledger, id);
    while (slot && ledger->records[slot].id != id)
        slot = ledger->records[slot].next;
    return slot;
}

static bool grow_slots(wb_ledger *ledger, size_t capacity) {
    wb_context *memory = &ledger->memory;
    const unsigned bits = 63 - (unsigned)__builtin_clzll(capacity);
    if (capacity > UINT32_MAX || !WB_KEEP(memory, RECORDS, ledger->records, capacity) ||
        !WB_KEEP(memory, GAS, ledger->gas, wb_size_product(capacity, ledger->gases)) ||
        !WB_KEEP(memory, BUCKETS, ledger->buckets, (size_t)1 << bits))
        return false;
    ledger->capacity = capacity;
    ledger->bucket_bits = bits;
    memset(ledger->buckets, 0, sizeof *ledger->buckets << bits);
    for (wb_ledger_slot slot = 1; slot <= ledger->last_slot; slot++)
        file_under_id(ledger, slot);
    return true;
}

bool wb_ledger_reserve(wb_ledger *ledger, wb_ledger_needs needs) {
    const size_t slots = ledger->count + needs.slots;
    const size_t pieces = needs.pieces + 1;
    return (slots < ledger->capacity || grow_slots(ledger, slots + ledger->count / 2 + 64)) &&
           WB_KEEP(&ledger->memory, PIECES, ledger->pieces, pieces) &&
           WB_KEEP(&ledger->memory, ORDER, ledger->order, 2 * pieces) &&
           WB_KEEP(&ledger->memory, EVENTS, ledger->events, needs.events);
}

bool wb_ledger_make_room(wb_ledger *ledger, size_t flips) {
    /* A flip touches at most five slots. A piece may be both split off and merged. */
    if (!wb_ledger_reserve(ledger,
                           (wb_ledger_needs){WB_SLOTS_PER_FLIP * flips, 5 * flips, 5 * flips + 1}))
        return false;
    ledger->flips_reserved = WB_MAX(flips, ledger->flips_reserved);
    return true;
}

void wb_ledger_promise_order(wb_ledger *ledger, uint32_t block_side) {
    ledger->in_order = true;
    ledger->block_side = block_side;
}

size_t wb_ledger_most_new_slots(const wb_ledger *ledger) {
    return ledger->most_new_slots;
}

wb_ledger_slot wb_ledger_found(wb_ledger *ledger, uint32_t area, wb_cell tile) {
    const wb_ledger_slot slot = ledger->last_slot + 1;
    if (!WB_KEEP(&ledger->memory, RECORDS, ledger->records, (size_t)slot + 1))
        return 0;
    ledger->records[slot] =
        (wb_record){.id = slot, .area = area, .seed = tile.y * ledger->width + tile.x};
    return ledger->count = ledger->last_slot = slot;
}

bool wb_ledger_finish_build(wb_ledger *ledger) {
    if (!wb_ledger_make_room(ledger, 1))
        return false;
    ledger->next_id = (wb_compartment_id)ledger->count + 1;
    ledger->most_new_slots = SIZE_MAX;
    ledger->records[0] = (wb_record){};
    memset(ledger->gas, 0, (size_t)ledger->next_id * ledger->gases * sizeof *ledger->gas);
    return true;
}

/* The slot's piece in this edit, which is made at first use. */
WB_INLINE wb_piece *touch(wb_ledger *ledger, wb_ledger_slot slot) {
    WB_ASSERT(slot > 0 && slot <= ledger->last_slot);
    wb_record *record = &ledger->records[slot];
    if (!record->piece) {
        record->piece = ++ledger->piece_count;
        ledger->pieces[record->piece] =
            (wb_piece){record->id, slot, slot, record->area, record->piece, UINT32_MAX};
    }
    return &ledger->pieces[record->piece];
}

static wb_piece *new_piece(wb_ledger *ledger, uint32_t area) {
    const wb_ledger_slot slot = ledger->free_slots ? ledger->free_slots : ++ledger->last_slot;
    WB_ASSERT(slot < ledger->capacity);
    if (ledger->free_slots)
        ledger->free_slots = ledger->records[slot].next;
    ledger->records[slot] = (wb_record){.area = area};
    ledger->needs_events = true;
    return touch(ledger, slot);
}

void wb_ledger_shrink(wb_ledger *ledger, wb_ledger_slot slot, wb_cell tile) {
    touch(ledger, slot)->survivors--;
    wb_record *record = &ledger->records[slot];
    WB_ASSERT(record->area > 0);
    record->area--;
    /* A closed seed must be replaced. That also catches the closing of a compartment's last tile.
     */
    ledger->needs_events |= record->seed == tile.y * ledger->width + tile.x;
}

wb_ledger_slot wb_ledger_split(wb_ledger *ledger, wb_ledger_slot slot, uint32_t area) {
    wb_piece *whole = touch(ledger, slot);
    WB_ASSERT(area > 0 && area <= whole->survivors);
    whole->survivors -= area;
    ledger->records[slot].area -= area;
    wb_piece *part = new_piece(ledger, area);
    part->id = whole->id;
    part->origin = whole->origin;
    return part->slot;
}

wb_ledger_slot wb_ledger_create(wb_ledger *ledger) {
    return new_piece(ledger, 0)->slot;
}

void wb_ledger_grow(wb_ledger *ledger, wb_ledger_slot slot) {
    touch(ledger, slot);
    ledger->records[slot].area++;
}

void wb_ledger_merge(wb_ledger *ledger, wb_ledger_slot kept, wb_ledger_slot emptied) {
    WB_ASSERT(kept != emptied);
    touch(ledger, kept);
    touch(ledger, emptied)->joined = ledger->records[kept].piece;
    ledger->records[kept].area += ledger->records[emptied].area;
    ledger->records[emptied].area = 0;
    ledger->needs_events = true;
}

uint32_t wb_ledger_area(const wb_ledger *ledger, wb_ledger_slot slot) {
    return ledger->records[slot].area;
}
