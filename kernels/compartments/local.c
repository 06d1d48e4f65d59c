/* Searches from both sides of a tile that closes.
 *
 * Most tiles link nothing that the 3x3 round them does not, and close at no cost. Otherwise two
 * breadth-first searches take turns, one from each side, until they touch or one runs out. The side
 * that runs out is split off. Opening a tile floods the smaller compartments beside it.
 *
 *     a a # b . . .     X has closed; # is blocked
 *     a a X b b . .     the search `a` has run out, so `b` stops too
 *     # # # b . . .
 *
 * Cost: twice the smaller side, or the way round the loop; half the map at worst. 12 bytes a tile.
 *
 * Source: Even and Shiloach, "An On-Line Edge-Deletion Problem" (1981). */
#include "compartments/flat.h"

/* One of the two searches. They share one queue, and fill it from opposite ends. */
typedef struct search {
    wb_cell *tiles;
    ptrdiff_t direction, next, end;
    wb_ledger_slot mark, other_mark;
} search;

static search search_from(wb_flat *flat, wb_cell seed, uint32_t side) {
    const ptrdiff_t last = (ptrdiff_t)flat->topology.width * flat->topology.height - 1;
    const ptrdiff_t direction = side ? -1 : 1;
    const search s = {flat->queue + (side ? last : 0),
                      direction,
                      0,
                      direction,
                      WB_FLAT_MARK(side),
                      WB_FLAT_MARK(!side)};
    s.tiles[0] = seed;
    *wb_flat_at(flat, seed) = s.mark;
    return s;
}

/* Spreads from one tile. Returns whether it touched the other search. */
WB_INLINE bool advance(wb_flat *flat, search *s, wb_ledger_slot slot) {
    const wb_cell from = s->tiles[s->next];
    s->next += s->direction;
    for (int k = 0; k < flat->topology.degree; k++) {
        const wb_cell tile = wb_step(&flat->topology, from, k);
        wb_ledger_slot *found = wb_flat_at(flat, tile);
        if (*found == s->other_mark)
            return true;
        if (*found == slot) {
            *found = s->mark;
            s->tiles[s->end] = tile;
            s->end += s->direction;
        }
    }
    return false;
}

/* Gives the tiles that a search has marked their slot back, or a new one if they are cut off. */
static void finish(wb_flat *flat, const search *s, wb_ledger_slot slot, bool cut_off) {
    if (cut_off)
        slot = wb_ledger_split(flat->ledger, slot, (uint32_t)(s->end * s->direction));
    for (ptrdiff_t i = 0; i != s->end; i += s->direction)
        *wb_flat_at(flat, s->tiles[i]) = slot;
}

/* Splits off one side unless the two connect. Returns a seed that still has the slot. */
static wb_cell separate(wb_flat *flat, wb_cell first, wb_cell second, wb_ledger_slot slot) {
    search one = search_from(flat, first, 0);
    search other = search_from(flat, second, 1);
    bool met = false;
    while (!met && one.next != one.end && other.next != other.end)
        met = advance(flat, &one, slot) || advance(flat, &other, slot);
    const bool first_cut_off = !met && one.next == one.end;
    finish(flat, &one, slot, first_cut_off);
    finish(flat, &other, slot, !met && !first_cut_off);
    return first_cut_off ? second : first;
}

static void close_tile(wb_flat *flat, wb_cell tile) {
    const wb_ledger_slot slot = wb_flat_block(flat, tile);
    unsigned ring = 0;
#pragma GCC unroll 8
    for (unsigned bit = 0; bit < 8; bit++)
        ring |= (unsigned)(*wb_flat_at(flat, wb_ring_tile(tile, 1U << bit)) != 0) << bit;
    unsigned seeds = wb_ring_seeds(&flat->shape, tile, ring);
    if (!seeds)
        return;
    wb_cell kept = wb_ring_tile(tile, seeds);
    while (seeds &= seeds - 1)
        if (*wb_flat_at(flat, wb_ring_tile(tile, seeds)) == slot)
            kept = separate(flat, kept, wb_ring_tile(tile, seeds), slot);
}

static wb_status edit(void *state, const wb_flips *flips) {
    for (size_t i = 0; i < flips->closed_count; i++)
        close_tile(state, flips->closed[i]);
    wb_flat_open(state, flips);
    return WB_OK;
}

const wb_kernel wb_compartments_local = {
    .spec = "compartments",
    .name = "local",
    .summary = "a 3x3 test, then searches that take turns from each side",
    .features = WB_COMPARTMENTS_ALL,
    .functions = &(const wb_compartments_functions)WB_FLAT_FUNCTIONS(edit),
};
