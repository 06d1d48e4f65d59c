/* Opening and closing a tile. A closing is taken apart into steps that each cut one link, since the
 * hierarchy then has just two sides to search from. */
#include "compartments/chunked/flood.h"
#include "core/invariants.h"

/* The 3x3 test within the tile's chunk: a bit for one neighbour from each group. */
WB_INLINE unsigned seeds_around(const chunked *c, const uint64_t *open, wb_cell tile) {
    static const uint8_t reversed[8] = {0, 4, 2, 6, 1, 5, 3, 7};
    const unsigned x = tile.x % WB_CHUNK;
    unsigned three[3];
    for (int i = 0; i < 3; i++) {
        const uint64_t row = open[(ptrdiff_t)(tile.y % WB_CHUNK) + i - 1];
        three[i] = (unsigned)(x ? row >> (x - 1) : row << 1) & 7;
    }
    /* Open floor is the usual case. */
    if ((three[0] & (three[1] | 2) & three[2]) == 7)
        return 2;
    return wb_ring_seeds(&c->shape, tile,
                         three[0] | (three[1] & 4) << 1 | (unsigned)reversed[three[2]] << 4 |
                             (three[1] & 1) << 7);
}

WB_INLINE bool is_on_border(wb_cell tile) {
    return ((tile.x + 1) % WB_CHUNK < 2) | ((tile.y + 1) % WB_CHUNK < 2);
}

/* Hands the contacts of a flood's tiles with other chunks from one node to another. */
static void move_contacts(chunked *c, const flood *f, wb_cell corner, uint32_t from, uint32_t to) {
    const uint64_t sides = UINT64_C(1) | UINT64_C(1) << 63;
    uint32_t neighbor = 0;
    uint32_t contacts = 0;
    for (uint64_t rows = f->rows_reached; rows; rows &= rows - 1) {
        const unsigned y = wb_lowest_bit(rows);
        uint64_t tiles = f->reached[y] & (sides >> y & 1 ? UINT64_MAX : sides);
        for (; tiles; tiles &= tiles - 1) {
            const wb_cell tile = {corner.x + wb_lowest_bit(tiles), corner.y + y};
            for (int k = 0; k < c->topology.degree; k++) {
                const uint32_t node = node_beyond(c, tile, wb_step(&c->topology, tile, k));
                if (node && node != neighbor && contacts) {
                    wb_hierarchy_move_contacts(&c->hierarchy, from, to, neighbor, contacts);
                    contacts = 0;
                }
                neighbor = node ? node : neighbor;
                contacts += node != 0;
            }
        }
    }
    if (contacts)
        wb_hierarchy_move_contacts(&c->hierarchy, from, to, neighbor, contacts);
}

static void split_off(chunked *c, const flood *f, wb_cell corner, uint32_t node) {
    const uint32_t part = wb_hierarchy_divide(&c->hierarchy, node, flood_area(f));
    flood_paint(f, c, corner, part);
    if (c->hierarchy.nodes[node].arcs)
        move_contacts(c, f, corner, node, part);
    wb_hierarchy_separate(&c->hierarchy, node, part);
}

/* Gives a tile that is a node by itself to another. The other tile of its entry is blocked. */
WB_INLINE void paint_alone(chunked *c, wb_cell tile, uint32_t node) {
    *pair_at(c, tile) = node << 2 | 1U << tile.x % 2;
}

/* Splits off a tile that has no open neighbour, which needs no flood. False if it has one. */
WB_INLINE bool splits_off_alone(chunked *c, wb_cell tile, uint32_t node) {
    const uint64_t *row = chunk_rows(c, tile) + tile.y % WB_CHUNK;
    const wb_diagonals *below_row = c->topology.below_row;
    const uint64_t own = UINT64_C(1) << tile.x % WB_CHUNK;
    if (is_on_border(tile) || ((own << 1 | own >> 1) & row[0]) |
                                  (wb_spread_up(own, below_row[~tile.y & 1]) & row[-1]) |
                                  (wb_spread_down(own, below_row[tile.y & 1]) & row[1]))
        return false;
    const uint32_t part = wb_hierarchy_divide(&c->hierarchy, node, 1);
    paint_alone(c, tile, part);
    wb_hierarchy_separate(&c->hierarchy, node, part);
    return true;
}

/* Splits off one side unless the two connect in the chunk. Returns a seed that keeps the node. */
static wb_cell separate(chunked *c, wb_cell first, wb_cell second, uint32_t node) {
    if (splits_off_alone(c, first, node))
        return second;
    const uint64_t *open = chunk_rows(c, first);
    const wb_diagonals *below_row = c->topology.below_row;
    flood one = flood_from(&c->floods[0], first);
    flood other = flood_from(&c->floods[1], second);
    uint64_t met = 0;
    while (!met && !flood_is_done(&one) && !flood_is_done(&other)) {
        met = flood_step(&one, &other, open, below_row);
        met |= flood_step(&other, &one, open, below_row);
    }
    const bool first_cut_off = !met && flood_is_done(&one);
    if (!met) {
        const flood cut_off = first_cut_off ? one : other;
        split_off(c, &cut_off, chunk_corner(first), node);
    }
    flood_clear(&one);
    flood_clear(&other);
    return first_cut_off ? second : first;
}

/* Adds or removes the contacts of a tile on a chunk's border with other chunks. */
static void change_contacts(chunked *c, wb_cell tile, uint32_t node, bool opened) {
    for (int k = 0; k < c->topology.degree; k++) {
        const wb_cell neighbor = wb_step(&c->topology, tile, k);
        const uint32_t other = node_beyond(c, tile, neighbor);
        if (other && opened)
            wb_hierarchy_connect(&c->hierarchy, node, other, wb_hierarchy_span(tile, neighbor), 1);
        else if (other)
            wb_hierarchy_disconnect(&c->hierarchy, node, other, wb_hierarchy_span(tile, neighbor));
    }
}

WB_INLINE void close_tile(chunked *c, wb_cell tile) {
    uint64_t *open = chunk_rows(c, tile);
    uint32_t *pair = pair_at(c, tile);
    const uint32_t node = *pair >> 2;
    WB_ASSERT(node_at(c, tile) != 0);
    unsigned seeds = seeds_around(c, open, tile);
    if (is_on_border(tile))
        change_contacts(c, tile, node, false);
    open[tile.y % WB_CHUNK] ^= UINT64_C(1) << tile.x % WB_CHUNK;
    *pair ^= 1U << tile.x % 2;
    wb_ledger_shrink(c->hierarchy.ledger, wb_hierarchy_add_area(&c->hierarchy, node, UINT32_MAX),
                     tile);
    if (!seeds) {
        wb_hierarchy_remove_node(&c->hierarchy, node);
        return;
    }
    wb_cell kept = wb_ring_tile(tile, seeds);
    while (seeds &= seeds - 1)
        if (node_at(c, wb_ring_tile(tile, seeds)) == node)
            kept = separate(c, kept, wb_ring_tile(tile, seeds), node);
}

/* Gives the tiles of the node at `seed` to another node of the same chunk. */
static void merge_into(chunked *c, uint32_t node, wb_cell seed) {
    const uint32_t gone = node_at(c, seed);
    if (c->hierarchy.nodes[gone].area == 1) {
        paint_alone(c, seed, node);
    } else {
        const uint64_t *open = chunk_rows(c, seed);
        flood f = flood_from(&c->floods[0], seed);
        while (!flood_is_done(&f))
            flood_step(&f, nullptr, open, c->topology.below_row);
        flood_paint(&f, c, chunk_corner(seed), node);
        flood_clear(&f);
    }
    wb_hierarchy_contract(&c->hierarchy, node, gone);
}

/* Merges the nodes at the seeds into the largest, and returns that. The tile is still blocked, so a
 * flood stays on one side of it. */
WB_INLINE uint32_t join_neighbors(chunked *c, wb_cell tile, unsigned seeds) {
    uint32_t node = node_at(c, wb_ring_tile(tile, seeds));
    bool differ = false;
    for (unsigned rest = seeds & (seeds - 1); rest; rest &= rest - 1) {
        const uint32_t other = node_at(c, wb_ring_tile(tile, rest));
        differ |= other != node;
        node = c->hierarchy.nodes[other].area > c->hierarchy.nodes[node].area ? other : node;
    }
    for (; differ && seeds; seeds &= seeds - 1)
        if (node_at(c, wb_ring_tile(tile, seeds)) != node)
            merge_into(c, node, wb_ring_tile(tile, seeds));
    return node;
}

WB_INLINE void open_tile(chunked *c, wb_cell tile) {
    WB_ASSERT(node_at(c, tile) == 0);
    uint64_t *open = chunk_rows(c, tile);
    const unsigned seeds = seeds_around(c, open, tile);
    const uint32_t node =
        seeds ? join_neighbors(c, tile, seeds)
              : wb_hierarchy_add_node(&c->hierarchy, 0, wb_ledger_create(c->hierarchy.ledger));
    open[tile.y % WB_CHUNK] |= UINT64_C(1) << tile.x % WB_CHUNK;
    uint32_t *pair = pair_at(c, tile);
    *pair = node << 2 | (*pair & 3) | 1U << tile.x % 2;
    wb_ledger_grow(c->hierarchy.ledger, wb_hierarchy_add_area(&c->hierarchy, node, 1));
    if (is_on_border(tile))
        change_contacts(c, tile, node, true);
}

static size_t count_on_border(const wb_cell *tiles, size_t count) {
    size_t found = 0;
    for (size_t i = 0; i < count; i++)
        found += is_on_border(tiles[i]);
    return found;
}

/* The most nodes that an edit can add. Inside a chunk, a tile adds nodes only where the 3x3 test
 * lets it add a slot, and then one a level. A contraction may borrow one a level. */
[[gnu::noinline]] static size_t most_new_nodes(const chunked *c, const wb_flips *flips,
                                               size_t nodes_per_flip) {
    const size_t slots = wb_ledger_most_new_slots(c->hierarchy.ledger);
    const size_t worst = nodes_per_flip * (flips->closed_count + flips->opened_count);
    if (slots == SIZE_MAX)
        return worst;
    const size_t on_border = count_on_border(flips->closed, flips->closed_count) +
                             count_on_border(flips->opened, flips->opened_count);
    return WB_MIN(worst, (slots + 1) * (c->hierarchy.height + 1) + on_border * nodes_per_flip);
}

wb_status chunked_edit(void *state, const wb_flips *flips) {
    chunked *c = state;
    /* On each level, a tile can split its own node and its neighbours' or give each a parent. */
    const size_t nodes_per_flip = (size_t)(c->topology.degree + 1) * (c->hierarchy.height + 1);
    const bool is_single = flips->closed_count + flips->opened_count == 1;
    if (!wb_hierarchy_reserve(&c->hierarchy, is_single ? nodes_per_flip
                                                       : most_new_nodes(c, flips, nodes_per_flip)))
        return WB_OUT_OF_MEMORY;
    for (size_t i = 0; i < flips->closed_count; i++)
        close_tile(c, flips->closed[i]);
    for (size_t i = 0; i < flips->opened_count; i++)
        open_tile(c, flips->opened[i]);
    return WB_OK;
}
