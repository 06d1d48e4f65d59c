#include "model.h"

#include "support/testing.h"

#include <stdlib.h>
#include <string.h>

__extension__ typedef unsigned __int128 wide;

typedef struct piece {
    wb_compartment_id id;
    uint64_t rank;
    uint32_t label, area;
} piece;

static size_t tiles_of(const sample *s) {
    return (size_t)s->width * s->height;
}

static sample relabel(const sample *shape, const uint8_t *blockers) {
    sample s = sample_new(shape->width, shape->height, shape->adjacency);
    for (size_t i = 0; i < tiles_of(&s); i++)
        s.cells[i] = blockers[i] == 0;
    sample_solve(&s);
    return s;
}

model *model_new(uint32_t width, uint32_t height, wb_adjacency adjacency, uint8_t *blockers) {
    model *m = calloc(1, sizeof *m);
    m->blockers = blockers;
    m->now = relabel(&(sample){width, height, adjacency, .count = 0}, blockers);
    m->ids = malloc(tiles_of(&m->now) * sizeof *m->ids);
    for (size_t i = 0; i < tiles_of(&m->now); i++)
        m->ids[i] = m->now.labels[i];
    m->next_id = m->now.count + 1;
    for (uint64_t id = 1; id < m->next_id; id++) {
        m->gas[id][0] = id % 7;
        m->gas[id][1] = id * 1000003;
        m->gas[id][2] = UINT64_MAX / m->now.count;
    }
    return m;
}

void model_free(model *m) {
    sample_free(&m->now);
    free(m->blockers);
    free(m->ids);
    free(m);
}

static void rank_around(const sample *s, int64_t x, int64_t y, uint64_t *ranks) {
    for (int64_t k = 0; k < 9; k++) {
        const int64_t near_x = x + k % 3 - 1;
        const int64_t near_y = y + k / 3 - 1;
        const uint64_t near = (uint64_t)(near_y * s->width + near_x);
        if (near_x >= 0 && near_x < s->width && near_y >= 0 && near_y < s->height &&
            cells_touch(s->adjacency, x, y, near_x - x, near_y - y) &&
            near < ranks[s->labels[near]])
            ranks[s->labels[near]] = near;
    }
}

/* By label. A compartment that the edit does not come near has a rank of its own past all others.
 */
static uint64_t *find_ranks(const sample *before, const sample *after) {
    uint64_t *ranks = malloc((after->count + 1) * sizeof *ranks);
    for (uint64_t label = 0; label <= after->count; label++)
        ranks[label] = UINT32_MAX + label;
    const int64_t width = after->width;
    for (int64_t y = 0; y < after->height; y++)
        for (int64_t x = 0; x < width; x++)
            if (before->cells[y * width + x] != after->cells[y * width + x])
                rank_around(after, x, y, ranks);
    return ranks;
}

static int compare(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

static int by_id(const void *first, const void *second) {
    const piece *a = first;
    const piece *b = second;
    return a->id != b->id ? compare(a->id, b->id) : compare(a->rank, b->rank);
}

static int by_rank(const void *first, const void *second) {
    const piece *a = first;
    const piece *b = second;
    return a->rank != b->rank ? compare(a->rank, b->rank) : compare(a->id, b->id);
}

/* Closed tiles make pieces of label 0, and opened ones pieces of id 0. Neither has an area. */
static size_t find_pieces(const model *m, const sample *after, piece *pieces) {
    uint64_t *ranks = find_ranks(&m->now, after);
    size_t runs = 0;
    for (size_t i = 0; i < tiles_of(after); i++) {
        const piece p = {m->ids[i], after->labels[i] ? ranks[after->labels[i]] : UINT64_MAX,
                         after->labels[i], m->ids[i] && after->labels[i]};
        if (runs && by_id(&p, &pieces[runs - 1]) == 0)
            pieces[runs - 1].area += p.area;
        else if (p.id || p.label)
            pieces[runs++] = p;
    }
    free(ranks);
    qsort(pieces, runs, sizeof *pieces, by_id);
    size_t count = 0;
    for (size_t i = 0; i < runs; i++) {
        if (count && by_id(&pieces[i], &pieces[count - 1]) == 0)
            pieces[count - 1].area += pieces[i].area;
        else
            pieces[count++] = pieces[i];
    }
    return count;
}

static void record(model *m, wb_compartment_event_kind kind, uint32_t area, wb_compartment_id id,
                   wb_compartment_id other) {
    assert_true(m->event_count < MODEL_EVENTS && m->next_id < MODEL_IDS);
    wb_compartment_event *event = &m->events[m->event_count++];
    *event = (wb_compartment_event){kind, area, id, other, {0}};
    memcpy(event->gas, m->gas[id], sizeof m->gas[id]);
}

static const piece *largest(const piece *first, const piece *end) {
    const piece *best = first;
    for (; first < end; first++)
        best = first->area > best->area ? first : best;
    return best;
}

static void split(model *m, piece *first, piece *end) {
    const piece *heir = largest(first, end);
    uint64_t before[MODEL_GASES];
    memcpy(before, m->gas[heir->id], sizeof before);
    uint64_t area = 0;
    for (const piece *p = first; p < end; p++)
        area += p->area;
    if (area == 0 && heir->id)
        record(m, WB_COMPARTMENT_DESTROYED, 0, heir->id, 0);
    for (piece *p = first; area && p < end; p++) {
        if (p == heir || p->area == 0)
            continue;
        p->id = m->next_id++;
        for (size_t gas = 0; gas < MODEL_GASES; gas++)
            m->gas[heir->id][gas] -= m->gas[p->id][gas] =
                (uint64_t)((wide)before[gas] * p->area / area);
        record(m, WB_COMPARTMENT_SPLIT, p->area, p->id, heir->id);
    }
}

static wb_compartment_id merge(model *m, const piece *first, const piece *end, uint32_t area) {
    const piece *keeper = largest(first, end);
    if (keeper->area == 0) {
        record(m, WB_COMPARTMENT_CREATED, area, m->next_id, 0);
        return m->next_id++;
    }
    for (const piece *p = first; p < end; p++) {
        if (p == keeper || p->area == 0)
            continue;
        record(m, WB_COMPARTMENT_MERGED, p->area, p->id, keeper->id);
        for (size_t gas = 0; gas < MODEL_GASES; gas++)
            m->gas[keeper->id][gas] += m->gas[p->id][gas];
    }
    return keeper->id;
}

void model_edit(model *m, const wb_blocker_change *changes, size_t count) {
    for (const wb_blocker_change *c = changes; c < changes + count; c++)
        m->blockers[c->tile.y * m->now.width + c->tile.x] += (uint8_t)c->blockers;
    sample after = relabel(&m->now, m->blockers);
    piece *pieces = malloc(tiles_of(&after) * sizeof *pieces);
    const piece *last = pieces + find_pieces(m, &after, pieces);
    m->event_count = 0;
    for (piece *first = pieces, *end = first; first < last; first = end) {
        while (end < last && end->id == first->id)
            end++;
        split(m, first, end);
    }
    qsort(pieces, (size_t)(last - pieces), sizeof *pieces, by_rank);
    wb_compartment_id *ids = calloc(after.count + 1, sizeof *ids);
    for (piece *first = pieces, *end = first; first < last && first->label; first = end) {
        while (end < last && end->label == first->label)
            end++;
        ids[first->label] = merge(m, first, end, (uint32_t)after.regions[first->label - 1].area);
    }
    for (size_t i = 0; i < tiles_of(&after); i++)
        m->ids[i] = ids[after.labels[i]];
    free(ids);
    free(pieces);
    sample_free(&m->now);
    m->now = after;
}
