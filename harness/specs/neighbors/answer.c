/* The right answer. For many units `reference` takes too long, so it comes from `hash`, and a
 * sample of the units is held against `reference`. The index is built anew after the move, so the
 * answer does not depend on any padding. */
#include "specs/neighbors/neighbors.h"

constexpr int MOST_IN_FULL = 1024;
constexpr int TESTS_OF_SAMPLE = 1 << 23;
constexpr int SMALLEST_SAMPLE = 32;

static size_t sample_size(size_t units) {
    return units <= MOST_IN_FULL
               ? 0
               : CLAMP(TESTS_OF_SAMPLE / units, SMALLEST_SAMPLE, MOST_IN_FULL / 4);
}

static wb_neighbors *index_of(const char *kernel, wb_units units, float radius, GError **error) {
    wb_options options = wb_default_options();
    options.kernel = kernel;
    g_autoptr(wb_neighbors) index = nullptr;
    return succeeded(wb_neighbors_create(&options, &index), error) &&
                   succeeded(wb_neighbors_build(index, &units, radius, 0), error)
               ? g_steal_pointer(&index)
               : nullptr;
}

static void *room_for(size_t count, size_t item_bytes, bundle *memory, GError **error) {
    if (count > MOST_FOUND) {
        set_error(error, "%zu neighbours in all are past the limit of %" G_GUINT64_FORMAT, count,
                  MOST_FOUND);
        return nullptr;
    }
    const array *added = bundle_add(memory, count, 1, item_bytes, error);
    return added ? added->data : nullptr;
}

bool find_pairs(wb_neighbors *index, float radius, bundle *memory, findings *f, GError **error) {
    wb_status status = WB_NO_ROOM;
    for (f->pair_count = f->pair_capacity; status == WB_NO_ROOM;) {
        f->pair_capacity = f->pair_count;
        if (!(f->pairs = room_for(f->pair_capacity, sizeof *f->pairs, memory, error)))
            return false;
        status = wb_neighbors_pairs(index, radius, f->pairs, f->pair_capacity, &f->pair_count);
    }
    return succeeded(status, error);
}

static bool digest_within(wb_neighbors *index, const wb_queries *queries, digest *within,
                          GError **error) {
    g_auto(bundle) memory = {};
    g_autofree wb_span *spans = g_new(wb_span, queries->count + 1);
    findings f = {.spans = spans, .id_count = MIN(16 * queries->count, MOST_FOUND)};
    wb_status status = WB_NO_ROOM;
    while (status == WB_NO_ROOM) {
        f.id_capacity = f.id_count;
        if (!(f.ids = room_for(f.id_capacity, sizeof *f.ids, &memory, error)))
            return false;
        status = wb_neighbors_within(index, queries, f.spans, f.ids, f.id_capacity, &f.id_count);
    }
    return succeeded(status, error) && digest_spans(&f, within, queries->count, error);
}

static bool agrees_on_unit(wb_neighbors *reference, const battle *b, const array *answer,
                           uint32_t unit, GError **error) {
    const wb_vec2 points[] = {b->units.positions[unit], b->avoiding.points[unit]};
    const wb_queries near = {points, 2, .radii = (float[]){b->radius, b->avoiding.radii[unit]}};
    const wb_queries target = {points, 1, nullptr, b->targeting.radius, b->units.teams + unit};
    digest found[2];
    uint32_t nearest;
    if (!digest_within(reference, &near, found, error) ||
        !succeeded(wb_neighbors_nearest(reference, &target, &nearest), error))
        return false;
    digest with_itself = ((const digest *)answer[ANSWER_PARTNERS].data)[unit];
    digest_add(&with_itself, unit);
    return (found[0].sum == with_itself.sum &&
            found[1].sum == ((const digest *)answer[ANSWER_WITHIN].data)[unit].sum &&
            nearest == ((const uint32_t *)answer[ANSWER_NEAREST].data)[unit]) ||
           fail(error, "`hash` and `reference` disagree on unit %u", unit);
}

static bool add_answer(const battle *b, bundle *answer, GError **error) {
    const size_t count = b->units.count;
    const size_t sample = sample_size(count);
    const array *added = answer->arrays + answer->count;
    for (int i = ANSWER_PARTNERS; i <= ANSWER_NEAREST; i++)
        if (!bundle_add(answer, count, 1, i == ANSWER_NEAREST ? sizeof(uint32_t) : sizeof(digest),
                        error))
            return false;
    g_autoptr(wb_neighbors) reference = index_of("reference", b->units, b->radius, error);
    g_autoptr(wb_neighbors) second =
        reference && sample ? index_of("hash", b->units, b->radius, error) : nullptr;
    wb_neighbors *index = sample ? second : reference;
    g_auto(bundle) memory = {};
    findings f = {.pair_capacity = 8 * count};
    bool fine =
        index && find_pairs(index, b->radius, &memory, &f, error) &&
        digest_pairs(&f, added[ANSWER_PARTNERS].data, count, error) &&
        digest_within(index, &b->avoiding, added[ANSWER_WITHIN].data, error) &&
        succeeded(wb_neighbors_nearest(index, &b->targeting, added[ANSWER_NEAREST].data), error);
    for (size_t i = 0; fine && i < sample; i++)
        fine = agrees_on_unit(reference, b, added, (uint32_t)(i * count / sample), error);
    return fine;
}

bool neighbors_answer(const json_t *params, const bundle *world, bundle *answer, GError **error) {
    battle b = battle_of(params, world);
    if (b.radius > 0 && world->coordinates.rounding > b.radius / 16)
        return fail(error,
                    "the units are spread so widely that the kernels' float32 moves them by up to "
                    "%.2g, which is too little precision for a radius of %g; `solve` can still "
                    "find their pairs",
                    world->coordinates.rounding, b.radius);
    if (!add_answer(&b, answer, error))
        return false;
    g_autofree wb_vec2 *moved = g_new(wb_vec2, b.units.count + 1);
    battle_move(&b, moved);
    b.units.positions = moved;
    return add_answer(&b, answer, error);
}

char *neighbors_how_checked(const bundle *answer) {
    const size_t sample = sample_size(answer->arrays->rows);
    return sample ? g_strdup_printf(
                        "every unit against `hash`, and that against the reference on %zu", sample)
                  : nullptr;
}
