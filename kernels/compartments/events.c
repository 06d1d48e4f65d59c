/* Turns the splits and merges that a kernel happened to report into the net change that
 * worldbench/compartments.h defines: ids, events and gas. */
#include "compartments/ledger.h"
#include "core/invariants.h"

#include <string.h>

static wb_piece *piece_at(const wb_ledger *ledger, const wb_keyed *entry) {
    return &ledger->pieces[entry->value];
}

/* Points every piece straight at the one that holds its new compartment, and copies the rank. */
static void follow_merges(wb_ledger *ledger) {
    wb_piece *pieces = ledger->pieces;
    for (uint32_t i = 1; i <= ledger->piece_count; i++) {
        uint32_t last = i;
        while (pieces[last].joined != last)
            last = pieces[last].joined;
        for (uint32_t on = i; on != last;) {
            const uint32_t next = pieces[on].joined;
            pieces[on].joined = last;
            on = next;
        }
        pieces[i].rank = pieces[last].rank;
    }
}

/* Sorts the ledger's order by the pieces' ranks or ids, and leaves those as its keys. */
static void sort_pieces(const wb_ledger *ledger, size_t count, bool by_rank) {
    for (wb_keyed *entry = ledger->order; entry < ledger->order + count; entry++)
        entry->key = by_rank ? piece_at(ledger, entry)->rank : piece_at(ledger, entry)->id;
    wb_sort(ledger->order, count);
}

static wb_piece *first_largest(const wb_ledger *ledger, const wb_keyed *group, size_t count) {
    wb_piece *largest = piece_at(ledger, group);
    for (size_t i = 1; i < count; i++)
        if (piece_at(ledger, group + i)->survivors > largest->survivors)
            largest = piece_at(ledger, group + i);
    return largest;
}

/* Adds an event and updates the count of compartments. Returns its gas, to be filled in. */
static uint64_t *add_event(wb_ledger *ledger, wb_compartment_event_kind kind, uint32_t area,
                           wb_compartment_id id, wb_compartment_id other) {
    wb_compartment_event *event = &ledger->events[ledger->event_count++];
    *event = (wb_compartment_event){kind, area, id, other, {0}};
    const bool begins = kind == WB_COMPARTMENT_CREATED || kind == WB_COMPARTMENT_SPLIT;
    ledger->count += begins ? 1 : UINT32_MAX;
    return event->gas;
}

/* floor(amount * part / whole) without overflow, since areas are under 2^32. */
static uint64_t share_of(uint64_t amount, uint32_t part, uint32_t whole) {
    WB_ASSERT(part < whole);
    return amount >> 32 ? amount / whole * part + amount % whole * part / whole
                        : amount * part / whole;
}

/* Slots that ended up in the same compartment are one piece. Returns the area of all pieces. */
static uint32_t fold_rejoined(const wb_ledger *ledger, const wb_keyed *group, size_t count) {
    wb_piece *last = nullptr;
    uint32_t area = 0;
    for (size_t i = 0; i < count; i++) {
        wb_piece *piece = piece_at(ledger, group + i);
        area += piece->survivors;
        if (last && last->joined == piece->joined) {
            last->survivors += piece->survivors;
            piece->survivors = 0;
        } else {
            last = piece;
        }
    }
    return area;
}

/* Rule 1, for the pieces of one old compartment in order of rank. */
static void divide(wb_ledger *ledger, const wb_keyed *group, size_t count) {
    const uint32_t area = fold_rejoined(ledger, group, count);
    const wb_piece *keeper = first_largest(ledger, group, count);
    const uint64_t *before = wb_ledger_gas(ledger, keeper->origin);
    if (area == 0) {
        uint64_t *lost = add_event(ledger, WB_COMPARTMENT_DESTROYED, 0, keeper->id, 0);
        for (uint32_t gas = 0; gas < ledger->gases; gas++)
            ledger->totals[gas] -= lost[gas] = before[gas];
        return;
    }
    if (count == 1)
        return;
    uint64_t amounts[WB_MAX_GASES];
    uint64_t *left = wb_ledger_gas(ledger, keeper->slot);
    for (uint32_t gas = 0; gas < ledger->gases; gas++)
        left[gas] = amounts[gas] = before[gas];
    for (size_t i = 0; i < count; i++) {
        wb_piece *piece = piece_at(ledger, group + i);
        if (piece == keeper || piece->survivors == 0)
            continue;
        piece->id = ledger->next_id++;
        uint64_t *moved =
            add_event(ledger, WB_COMPARTMENT_SPLIT, piece->survivors, piece->id, keeper->id);
        uint64_t *own = wb_ledger_gas(ledger, piece->slot);
        for (uint32_t gas = 0; gas < ledger->gases; gas++)
            left[gas] -= own[gas] = moved[gas] = share_of(amounts[gas], piece->survivors, area);
    }
}

/* Rule 2, for the pieces of one new compartment by rising id. */
static void combine(wb_ledger *ledger, const wb_keyed *group, size_t count) {
    const wb_piece *keeper = first_largest(ledger, group, count);
    const wb_ledger_slot slot = ledger->pieces[keeper->joined].slot;
    const wb_compartment_id id = keeper->survivors ? keeper->id : ledger->next_id++;
    const uint64_t *kept = wb_ledger_gas(ledger, keeper->slot);
    uint64_t amounts[WB_MAX_GASES] = {};
    if (keeper->survivors == 0)
        add_event(ledger, WB_COMPARTMENT_CREATED, ledger->records[slot].area, id, 0);
    for (size_t i = 0; i < count; i++) {
        const wb_piece *piece = piece_at(ledger, group + i);
        if (piece == keeper || piece->survivors == 0)
            continue;
        uint64_t *moved = add_event(ledger, WB_COMPARTMENT_MERGED, piece->survivors, piece->id, id);
        for (uint32_t gas = 0; gas < ledger->gases; gas++)
            amounts[gas] += moved[gas] = wb_ledger_gas(ledger, piece->slot)[gas];
    }
    for (uint32_t gas = 0; gas < ledger->gases; gas++)
        wb_ledger_gas(ledger, slot)[gas] = amounts[gas] + (keeper->survivors ? kept[gas] : 0);
    WB_ASSERT(ledger->records[slot].area > 0);
    ledger->records[slot].seed = keeper->rank;
    wb_ledger_rename(ledger, slot, id);
}

/* Applies a rule to each group of the first `count` pieces in the ledger's order. */
static inline void apply(wb_ledger *ledger, size_t count, bool grouped_by_rank,
                         void (*rule)(wb_ledger *, const wb_keyed *, size_t)) {
    if (count > 1) {
        sort_pieces(ledger, count, !grouped_by_rank);
        sort_pieces(ledger, count, grouped_by_rank);
    }
    const wb_keyed *order = ledger->order;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && order[end].key == order[first].key)
            end++;
        rule(ledger, order + first, end - first);
    }
}

void wb_ledger_make_events(wb_ledger *ledger) {
    follow_merges(ledger);
    const wb_piece *pieces = ledger->pieces;
    size_t count = 0;
    for (uint32_t i = 1; i <= ledger->piece_count; i++)
        if (pieces[i].id)
            ledger->order[count++] = (wb_keyed){0, i};
    apply(ledger, count, false, divide);

    count = 0;
    for (uint32_t i = 1; i <= ledger->piece_count; i++)
        if (pieces[i].survivors || ledger->records[pieces[i].slot].area)
            ledger->order[count++] = (wb_keyed){0, i};
    apply(ledger, count, true, combine);

    for (uint32_t i = 1; i <= ledger->piece_count; i++) {
        const wb_ledger_slot slot = pieces[i].slot;
        if (ledger->records[slot].area)
            continue;
        wb_ledger_rename(ledger, slot, 0);
        ledger->records[slot].next = ledger->free_slots;
        ledger->free_slots = slot;
    }
}
