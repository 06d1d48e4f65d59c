/* The right answer to every step, from the two rules of worldbench/compartments.h.
 *
 * A flood fill for each step would take minutes. But the whole trace is known, so this is *offline*
 * connectivity: a union-find whose unions can be undone, and a recursion on halves of the trace.
 * While some steps are replayed, the *sets* are the regions of the open tiles that none of those
 * steps flips. For one step they are what survives it, and the rules need only those beside it.
 *
 *     steps 0 to 3   aa?bb?cc     a letter is a set; ? is a tile that the steps flip
 *     steps 0 to 1   aa?bbbbb     the second ? is open until step 2
 *
 * Cost: two flood fills, and O(log steps) unions for each change. */
#include "specs/compartments/compartments.h"

constexpr uint32_t NO_RANK = UINT32_MAX;

/* A tile that the trace flips, or a region of open tiles that it never does. Node 0 is the rest. */
typedef struct node {
    wb_compartment_id id; /* up to date in a root; 0 if blocked */
    uint32_t parent;      /* 0 in a root */
    uint32_t area, rank;  /* of a root's set */
    uint32_t flips;       /* in the steps that are being replayed */
    size_t counted_in;    /* the last step, from 1, that has put its area in a piece */
} node;

/* As in the contract. One without area stands for tiles that have just opened or closed. */
typedef struct piece {
    wb_compartment_id id;
    uint32_t rank, area, root;
} piece;

typedef struct oracle {
    const compartments_arrays *a;
    wb_adjacency adjacency;
    wb_array cells;    /* as they are now */
    uint32_t *node_of; /* each tile */
    node *nodes;
    GArray *unions, *pieces, *events; /* a union is the root that it gave a parent */
    GArray *compartments;             /* by id, with those that have ended */
    uint32_t count;
} oracle;

static uint32_t index_of(const oracle *o, wb_cell tile) {
    return tile.y * (uint32_t)o->cells.columns + tile.x;
}

static uint32_t root_of(const oracle *o, uint32_t member) {
    while (o->nodes[member].parent)
        member = o->nodes[member].parent;
    return member;
}

static compartment *with_id(const oracle *o, wb_compartment_id id) {
    return &g_array_index(o->compartments, compartment, id);
}

static compartment at(const void *map, wb_cell tile) {
    const oracle *o = map;
    const bool is_inside = tile.x < o->cells.columns && tile.y < o->cells.rows;
    return *with_id(o, is_inside ? o->nodes[root_of(o, o->node_of[index_of(o, tile)])].id : 0);
}

static bool connects(const oracle *o, const wb_cell *pair) {
    return at(o, pair[0]).id && at(o, pair[0]).id == at(o, pair[1]).id;
}

static bool stays_open(const oracle *o, wb_cell tile) {
    const uint32_t i = index_of(o, tile);
    return ((uint8_t *)o->cells.data)[i] && o->nodes[o->node_of[i]].flips == 0;
}

/* Takes the flips of some steps off the nodes' counts, or with a `sign` of 1 adds them. Tiles that
 * then stay open are united with their neighbours, the smaller set under the larger. */
static void count_flips(oracle *o, size_t first, size_t end, int sign) {
    for (auto c = first_change(o->a, first); c < first_change(o->a, end); c++) {
        const uint32_t own = o->node_of[index_of(o, c->tile)];
        o->nodes[own].flips += c->blockers ? (uint32_t)sign : 0;
        for (int k = 0; k < 9 && c->blockers && stays_open(o, c->tile); k++) {
            wb_cell to;
            if (!oracle_neighbour(&o->cells, o->adjacency, c->tile, k % 3 - 1, k / 3 - 1, &to) ||
                !stays_open(o, to))
                continue;
            const uint32_t one = root_of(o, own);
            const uint32_t other = root_of(o, o->node_of[index_of(o, to)]);
            if (one == other)
                continue;
            const uint32_t child = o->nodes[one].area < o->nodes[other].area ? one : other;
            o->nodes[child].parent = one + other - child;
            o->nodes[one + other - child].area += o->nodes[child].area;
            g_array_append_val(o->unions, child);
        }
    }
}

/* Each set that comes apart leaves its id to both parts. */
static void undo_unions(oracle *o, guint kept) {
    for (guint i = o->unions->len; i-- > kept;) {
        node *child = &o->nodes[g_array_index(o->unions, uint32_t, i)];
        o->nodes[child->parent].area -= child->area;
        child->id = o->nodes[child->parent].id;
        child->parent = 0;
    }
    g_array_set_size(o->unions, kept);
}

static wb_compartment_id new_id(oracle *o) {
    g_array_append_val(o->compartments, (compartment){.id = o->compartments->len});
    o->count++;
    return o->compartments->len - 1;
}

/* Notes an event that moves `part` / `whole` of the gas in `from` to another id, or with 0 away. */
static void add_event(oracle *o, wb_compartment_event e, compartment from, wb_compartment_id to,
                      uint64_t part, uint64_t whole) {
    for (int gas = 0; gas < GASES; gas++) {
        e.gas[gas] = from.gas[gas] / whole * part + from.gas[gas] % whole * part / whole;
        with_id(o, from.id)->gas[gas] -= e.gas[gas];
        with_id(o, to)->gas[gas] += to ? e.gas[gas] : 0;
    }
    o->count -= e.kind == WB_COMPARTMENT_MERGED || e.kind == WB_COMPARTMENT_DESTROYED;
    g_array_append_val(o->events, e);
}

/* Rule 1, for the pieces of one old compartment by rank. */
static void divide(oracle *o, piece *first, const piece *end, const piece *largest, uint64_t area) {
    const compartment old = *with_id(o, first->id);
    if (old.id && area == 0)
        add_event(o, (wb_compartment_event){WB_COMPARTMENT_DESTROYED, .id = old.id}, old, 0, 1, 1);
    for (piece *p = first; p < end; p++) {
        if (p == largest || p->area == 0)
            continue;
        p->id = new_id(o);
        add_event(o, (wb_compartment_event){WB_COMPARTMENT_SPLIT, p->area, p->id, .other = old.id},
                  old, p->id, p->area, area);
    }
}

/* Rule 2, for the pieces of one new compartment by id. */
static void combine(oracle *o, const piece *first, const piece *end, const piece *largest) {
    node *root = &o->nodes[first->root];
    root->id = largest->area ? largest->id : new_id(o);
    with_id(o, root->id)->area = root->area;
    if (!largest->area)
        add_event(o, (wb_compartment_event){WB_COMPARTMENT_CREATED, root->area, .id = root->id},
                  (compartment){}, 0, 1, 1);
    for (const piece *p = first; p < end; p++)
        if (p != largest && p->area)
            add_event(
                o, (wb_compartment_event){WB_COMPARTMENT_MERGED, p->area, p->id, .other = root->id},
                *with_id(o, p->id), root->id, 1, 1);
}

static int compare_pieces(const void *one, const void *other, void *by_id) {
    const piece *p = one;
    const piece *q = other;
    const int ids = (p->id > q->id) - (p->id < q->id);
    const int ranks = (p->rank > q->rank) - (p->rank < q->rank);
    return *(bool *)by_id ? 2 * ids + ranks : 2 * ranks + ids;
}

/* Applies rule 1 to each group of pieces with one id, or rule 2 to each with one rank. Entries that
 * agree in both are one piece, so the first of them takes the area of the others. */
static void apply_rule(oracle *o, bool by_id) {
    g_array_sort_with_data(o->pieces, compare_pieces, &by_id);
    piece *end = (piece *)(void *)o->pieces->data;
    for (const piece *last = end + o->pieces->len; end < last;) {
        piece *first = end;
        piece *largest = first;
        uint64_t area = 0;
        for (piece *same = first;
             end < last && (by_id ? end->id == first->id : end->rank == first->rank); end++) {
            const uint32_t own = end->area;
            same = compare_pieces(same, end, &by_id) ? end : same;
            end->area = 0;
            same->area += own;
            area += own;
            largest = same->area > largest->area ? same : largest;
        }
        if (by_id)
            divide(o, first, end, largest, area);
        else if (first->rank != NO_RANK)
            combine(o, first, end, largest);
    }
}

/* Flips the step's tiles, and lists an entry for each of them and of their neighbours. Its rank is
 * still just its tile. */
static void flip_tiles(oracle *o, size_t step) {
    g_array_set_size(o->pieces, 0);
    for (auto c = first_change(o->a, step); c < first_change(o->a, step + 1); c++) {
        for (int k = 0; k < 9 && c->blockers; k++) {
            wb_cell to = c->tile;
            if (k != 4 &&
                !oracle_neighbour(&o->cells, o->adjacency, c->tile, k % 3 - 1, k / 3 - 1, &to))
                continue;
            const uint32_t root = root_of(o, o->node_of[index_of(o, to)]);
            node *n = &o->nodes[root];
            const bool counts = stays_open(o, to) && n->counted_in != step + 1;
            g_array_append_vals(o->pieces,
                                &(piece){n->id, index_of(o, to), counts ? n->area : 0, root}, 1);
            n->counted_in = step + 1;
            n->rank = NO_RANK;
        }
        uint8_t *cell = (uint8_t *)o->cells.data + index_of(o, c->tile);
        g_assert(c->blockers == 0 || c->blockers == (*cell ? 1 : -1));
        *cell = c->blockers ? !*cell : *cell;
    }
}

static void take_step(oracle *o, size_t step) {
    const compartments_arrays *a = o->a;
    flip_tiles(o, step);
    count_flips(o, step, step + 1, -1);
    piece *pieces = (piece *)(void *)o->pieces->data;
    for (piece *p = pieces; p < pieces + o->pieces->len; p++) {
        node *root = &o->nodes[p->root = root_of(o, p->root)];
        root->rank = ((uint8_t *)o->cells.data)[p->rank] ? MIN(root->rank, p->rank) : NO_RANK;
        root->id = 0;
    }
    for (piece *p = pieces; p < pieces + o->pieces->len; p++)
        p->rank = o->nodes[p->root].rank;
    apply_rule(o, true);
    apply_rule(o, false);
    const compartment far = at(o, ((const wb_cell *)a->pairs.data)[step % (2 * a->pairs.rows)]);
    ((step_answer *)a->right_steps.data)[step] = (step_answer){
        o->events->len, far.id, (uint32_t)far.area, o->count, connects(o, probe_of(a, step))};
    ((nearby_hashes *)a->right_nearby.data)[step] = compartments_hash_nearby(a, step, o, at);
    count_flips(o, step, step + 1, 1);
}

/* Replays steps `first` to `end` - 1, during which the flips of some other steps do not happen. */
static void replay(oracle *o, size_t first, size_t end, size_t other_first, size_t other_end) {
    const guint unions = o->unions->len;
    const size_t middle = (first + end) / 2;
    count_flips(o, other_first, other_end, -1);
    if (end - first == 1) {
        take_step(o, first);
    } else if (end > first) {
        replay(o, first, middle, middle, end);
        replay(o, middle, end, first, middle);
    }
    count_flips(o, other_first, other_end, 1);
    undo_unions(o, unions);
}

/* Makes the nodes, and the compartments that there are before the first step. */
static void start(oracle *o, size_t tiles) {
    const compartments_arrays *a = o->a;
    const wb_blocker_change *end = first_change(a, a->step_ends.rows);
    for (auto c = first_change(a, 0); c < end; c++)
        ((uint8_t *)o->cells.data)[index_of(o, c->tile)] &= c->blockers ? 0 : UINT8_MAX;
    uint32_t last_node = oracle_label(&o->cells, o->adjacency, o->node_of);
    for (auto c = first_change(a, 0); c < end; c++)
        if (c->blockers && !o->node_of[index_of(o, c->tile)])
            o->node_of[index_of(o, c->tile)] = ++last_node;
    o->nodes = g_new0(node, (size_t)last_node + 1);
    count_flips(o, 0, a->step_ends.rows, 1);

    g_autofree uint32_t *ids = g_new0(uint32_t, tiles);
    o->count = oracle_label(&a->cells, o->adjacency, ids);
    g_array_set_size(o->compartments, o->count + 1);
    for (size_t i = 0; i < tiles; i++) {
        ((uint8_t *)o->cells.data)[i] = ids[i] != 0;
        o->nodes[o->node_of[i]].id = ids[i];
        o->nodes[o->node_of[i]].area++;
        with_id(o, ids[i])->area += ids[i] != 0;
    }
    for (wb_compartment_id id = 1; id <= o->count; id++) {
        with_id(o, id)->id = id;
        for (uint32_t gas = 0; gas < GASES; gas++)
            with_id(o, id)->gas[gas] = initial_gas(id, with_id(o, id)->area, gas);
    }
}

/* Writes what wb_compartments_save must, in words of 64 bits: a header, a byte of blockers for each
 * tile, each compartment in raster order, and a checksum. */
static bool save(oracle *o, wb_job *job, compartments_arrays *a, size_t tiles) {
    const uint64_t header[] = {0x31504d4f43425700,
                               a->cells.columns,
                               a->cells.rows,
                               o->adjacency.connectivity,
                               o->adjacency.stagger,
                               GASES,
                               o->count,
                               o->compartments->len};
    const size_t start = sizeof header + (tiles + 7) / 8 * 8;
    if (!wb_make(job, &a->right_saved, 1, start + o->count * sizeof(compartment) + 8))
        return false;
    uint8_t *bytes = memcpy(a->right_saved.data, header, sizeof header);
    compartment *next = (compartment *)(void *)(bytes + start);
    bool *is_as_it_began = memset(a->ends_as_it_began.data, true, 1);
    for (size_t i = 0; i < tiles; i++) {
        compartment *c = with_id(o, o->nodes[o->node_of[i]].id);
        bytes[sizeof header + i] = !c->id;
        *is_as_it_began &= !c->id == !((const uint8_t *)a->cells.data)[i];
        if (c->area)
            *next++ = *c;
        c->area = 0;
    }
    uint64_t *sum = (uint64_t *)(void *)next;
    for (const uint64_t *word = a->right_saved.data; word < sum; word++)
        *sum = mix_word(*sum, *word);
    return true;
}

bool compartments_answer(wb_job *job) {
    compartments_arrays *a = job->arrays;
    const size_t steps = a->step_ends.rows;
    const size_t tiles = a->cells.rows * a->cells.columns;
    if (!wb_make(job, &a->right_steps, steps, 1) || !wb_make(job, &a->right_nearby, steps, 1) ||
        !wb_make(job, &a->right_connected, a->pairs.rows, 1) ||
        !wb_make(job, &a->ends_as_it_began, 1, 1) || !wb_make(job, &a->probed, steps, 1) ||
        !wb_make(job, &a->connected, a->pairs.rows, 1))
        return false;
    g_autofree uint32_t *node_of = g_new0(uint32_t, tiles);
    g_autoptr(GArray) unions = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GArray) pieces = g_array_sized_new(FALSE, FALSE, sizeof(piece), 9);
    g_autoptr(GArray) events = g_array_sized_new(FALSE, FALSE, sizeof(wb_compartment_event), 1);
    g_autoptr(GArray) compartments = g_array_new(FALSE, TRUE, sizeof(compartment));
    oracle o = {a,      adjacency_of(job), a->cells, node_of, nullptr, unions, pieces,
                events, compartments,      0};
    o.cells.data = g_memdup2(a->cells.data, tiles);
    start(&o, tiles);
    for (size_t i = 0; i < a->pairs.rows; i++)
        ((bool *)a->right_connected.data)[i] = connects(&o, wb_row(&a->pairs, i));
    replay(&o, 0, steps, 0, 0);
    const bool is_made = save(&o, job, a, tiles) && wb_make(job, &a->right_events, events->len, 1);
    if (is_made)
        memcpy(a->right_events.data, events->data, events->len * sizeof(wb_compartment_event));
    g_free(o.cells.data);
    g_free(o.nodes);
    return is_made;
}
