#include "neighbors/plain.h"

enum { STATE, ENTRIES };

void *wb_plain_start(wb_context *context, const wb_neighbors_job *job, size_t bytes,
                     wb_plain_search *search, void **state) {
    wb_plain *plain = *state = wb_scratch(context, STATE, bytes);
    if (!plain)
        return nullptr;
    *plain = (wb_plain){nullptr, job->count, job->slack, wb_cell_side(job), search};
    return WB_KEEP(context, ENTRIES, plain->entries, job->count) ? plain : nullptr;
}

void wb_plain_sort(wb_plain *plain, const wb_neighbors_job *job, const uint32_t *keys,
                   uint32_t *ends, size_t key_count) {
    memset(ends - 1, 0, (key_count + 1) * sizeof *ends);
    for (uint32_t id = 0; id < job->count; id++)
        ends[keys[id]]++;
    for (uint32_t key = 0, start = 0; key < key_count; key++) {
        const uint32_t size = ends[key];
        ends[key] = start;
        start += size;
    }
    for (uint32_t id = 0; id < job->count; id++)
        plain->entries[ends[keys[id]]++] = wb_entry_of(job, id);
}

void wb_plain_move(void *state, const wb_vec2 *positions) {
    const wb_plain *plain = state;
    for (wb_entry *entry = plain->entries; entry < plain->entries + plain->count; entry++)
        entry->at = positions[entry->id];
}

typedef struct probe {
    const wb_entry *entries;
    wb_entry query;
    float limit;   /* of the distance */
    uint32_t from; /* the first entry that counts */
    uint32_t nearest;
    wb_sink sink;
} probe;

static void search(const wb_plain *plain, probe *p, float radius, wb_stretch_visitor *visit) {
    p->entries = plain->entries;
    p->limit = radius * radius;
    plain->search(plain, p->query.at, wb_reach(radius) + plain->slack, visit, p);
}

static void add_pairs(void *argument, uint32_t first, uint32_t end) {
    const probe p = *(probe *)argument;
    size_t count = p.sink.count;
    for (uint32_t i = WB_MAX(first, p.from); i < end; i++) {
        if (count < p.sink.capacity)
            ((wb_pair *)p.sink.items)[count] = (wb_pair){p.query.id, p.entries[i].id};
        count += wb_distance(p.query.at, p.entries[i].at) <= p.limit;
    }
    ((probe *)argument)->sink.count = count;
}

wb_status wb_plain_pairs(void *state, float radius, wb_sink *pairs) {
    const wb_plain *plain = state;
    probe p = {.sink = *pairs};
    for (p.from = 1; p.from < plain->count; p.from++) {
        p.query = plain->entries[p.from - 1];
        search(plain, &p, radius, add_pairs);
    }
    *pairs = p.sink;
    return WB_OK;
}

static void add_ids(void *argument, uint32_t first, uint32_t end) {
    const probe p = *(probe *)argument;
    size_t count = p.sink.count;
    for (uint32_t i = first; i < end; i++) {
        if (count < p.sink.capacity)
            ((uint32_t *)p.sink.items)[count] = p.entries[i].id;
        count += wb_distance(p.query.at, p.entries[i].at) <= p.limit;
    }
    ((probe *)argument)->sink.count = count;
}

/* Loads query i, and returns its radius. Units are taken in their sorted order. */
static float take_query(const wb_plain *plain, const wb_queries *queries, uint32_t i, probe *p) {
    if (queries->points)
        p->query = (wb_entry){queries->points[i], i, queries->teams ? queries->teams[i] : 0};
    else
        p->query = plain->entries[i];
    return queries->radii ? queries->radii[p->query.id] : queries->radius;
}

wb_status wb_plain_within(void *state, const wb_queries *queries, wb_span *spans, wb_sink *ids) {
    probe p = {.sink = *ids};
    for (uint32_t i = 0; i < queries->count; i++) {
        const size_t first = p.sink.count;
        search(state, &p, take_query(state, queries, i, &p), add_ids);
        spans[p.query.id] = (wb_span){(uint32_t)first, (uint32_t)(p.sink.count - first)};
    }
    *ids = p.sink;
    return WB_OK;
}

static void keep_nearest(void *argument, uint32_t first, uint32_t end) {
    probe *p = argument;
    for (const wb_entry *entry = p->entries + first; entry < p->entries + end; entry++) {
        const float distance = wb_distance(p->query.at, entry->at);
        if (distance <= p->limit && entry->team != p->query.team &&
            (distance < p->limit || entry->id < p->nearest)) {
            p->limit = distance;
            p->nearest = entry->id;
        }
    }
}

/* Whatever is found within a smaller radius is also the nearest within a larger. */
wb_status wb_plain_nearest(void *state, const wb_queries *queries, uint32_t *ids) {
    const wb_plain *plain = state;
    for (uint32_t i = 0; i < queries->count; i++) {
        probe p = {.nearest = WB_NO_UNIT};
        const float range = take_query(plain, queries, i, &p);
        search(plain, &p, WB_MIN(plain->side, range), keep_nearest);
        if (p.nearest == WB_NO_UNIT && range > plain->side)
            search(plain, &p, range, keep_nearest);
        ids[p.query.id] = p.nearest;
    }
    return WB_OK;
}

wb_status wb_plain_candidates(void *state, wb_vec2 point, float radius, wb_sink *ids) {
    const wb_plain *plain = state;
    probe p = {plain->entries, {point, 0, 0}, INFINITY, .sink = *ids};
    plain->search(plain, point, wb_reach(radius) + plain->slack, add_ids, &p);
    *ids = p.sink;
    return WB_OK;
}
