#include "trial.h"

#include "support/library.h"

#include <float.h>

float signed_share(uint64_t *seed) {
    return (float)(test_random(seed) >> 8) / (1 << 23) - 1;
}

static float distance(wb_vec2 a, wb_vec2 b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

static bool is_within(wb_vec2 a, wb_vec2 b, float radius) {
    return distance(a, b) <= radius * radius;
}

/* Often by the whole length along an axis, where padding matters most. */
static wb_vec2 moved(wb_vec2 at, float length, uint64_t *seed) {
    wb_vec2 to = {at.x + length * signed_share(seed), at.y + length * signed_share(seed)};
    const float whole = test_random(seed) % 2 ? length : -length;
    if (test_random(seed) % 2)
        to = test_random(seed) % 2 ? (wb_vec2){at.x + whole, at.y} : (wb_vec2){at.x, at.y + whole};
    return isfinite(to.x) && isfinite(to.y) && is_within(at, to, length) ? to : at;
}

trial trial_new(size_t count, placer *place, float radius, float step, uint64_t *seed) {
    const size_t bytes = count * sizeof(wb_vec2);
    trial t = {count,
               malloc(bytes),
               malloc(bytes),
               malloc(bytes),
               malloc(count),
               malloc(count * sizeof(float)),
               radius,
               step,
               count < 1000 && test_random(seed) % 4 == 0 ? INFINITY
                                                          : 7 * radius + (float)(count % 2)};
    const uint32_t rarity = test_random(seed) % 2 ? 3 : 60;
    for (size_t i = 0; i < count; i++) {
        t.built[i] = place(i, seed);
        t.now[i] = moved(t.built[i], step, seed);
        t.points[i] = moved(t.now[i], fminf(2 * radius, FLT_MAX), seed);
        t.teams[i] = test_random(seed) % rarity ? 255 : (uint8_t)(test_random(seed) % 2);
        t.radii[i] = radius * (i % 251 == 1 ? 40 : (float)(test_random(seed) % 4) / 2);
    }
    return t;
}

void trial_free(trial *t) {
    free(t->built);
    free(t->now);
    free(t->points);
    free(t->teams);
    free(t->radii);
}

static void mix(uint64_t *hash, const void *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        *hash = (*hash ^ ((const uint32_t *)words)[i]) * 0x100000001B3;
}

/* `times` says how often each unit was given, and is cleared. */
static void assert_set(const trial *t, uint8_t *times, wb_vec2 at, float radius, size_t except,
                       bool may_have_more) {
    for (size_t other = 0; other < t->count; other++) {
        const bool is_right = other != except && is_within(at, t->now[other], radius);
        if (times[other] > 1 || (times[other] != is_right && (is_right || !may_have_more)))
            fail_msg("unit %zu of %zu is given %d times for (%a, %a) and %a", other, t->count,
                     times[other], at.x, at.y, radius);
        times[other] = 0;
    }
}

/* Buffers are exact, so that the sanitizer sees any byte too many. */
static void try_pairs(const trial *t, wb_neighbors *index, size_t every, uint64_t *hash) {
    size_t needed;
    size_t count;
    const wb_status status = wb_neighbors_pairs(index, t->radius, nullptr, 0, &needed);
    assert_int_equal(status, needed ? WB_NO_ROOM : WB_OK);
    wb_pair *pairs = malloc(needed * sizeof *pairs + !needed);
    if (needed) {
        assert_int_equal(wb_neighbors_pairs(index, t->radius, pairs + 1, needed - 1, &count),
                         WB_NO_ROOM);
        assert_int_equal(count, needed);
    }
    assert_int_equal(wb_neighbors_pairs(index, t->radius, pairs, needed, &count), WB_OK);
    assert_int_equal(count, needed);
    mix(hash, pairs, 2 * count);
    uint8_t *times = calloc(t->count / every + 1, t->count);
    for (const wb_pair *pair = pairs; pair < pairs + count; pair++) {
        if (pair->a % every == 0)
            times[pair->a / every * t->count + pair->b]++;
        if (pair->b % every == 0)
            times[pair->b / every * t->count + pair->a]++;
    }
    for (size_t unit = 0; unit < t->count; unit += every)
        assert_set(t, times + unit / every * t->count, t->now[unit], t->radius, unit, false);
    free(times);
    free(pairs);
}

static void try_within(const trial *t, wb_neighbors *index, const wb_vec2 *points, size_t every,
                       uint64_t *hash) {
    const wb_queries queries = {points, t->count, .radii = t->radii};
    wb_span *spans = malloc(t->count * sizeof *spans);
    size_t count;
    const wb_status sized = wb_neighbors_within(index, &queries, spans, nullptr, 0, &count);
    assert_int_equal(sized, count ? WB_NO_ROOM : WB_OK);
    uint32_t *ids = malloc(count * sizeof *ids + !count);
    assert_int_equal(wb_neighbors_within(index, &queries, spans, ids, count, &count), WB_OK);
    mix(hash, spans, 2 * t->count);
    mix(hash, ids, count);
    uint8_t *times = calloc(t->count + 1, 1);
    for (size_t i = 0; i < t->count; i += every) {
        for (size_t k = 0; k < spans[i].count; k++)
            times[ids[spans[i].first + k]]++;
        assert_set(t, times, (points ? points : t->now)[i], t->radii[i], SIZE_MAX, false);
    }
    free(times);
    free(ids);
    free(spans);
}

static void try_nearest(const trial *t, wb_neighbors *index, const wb_vec2 *points, size_t every,
                        uint64_t *hash) {
    const wb_queries queries = {points, t->count, points ? t->radii : nullptr, t->range, t->teams};
    uint32_t *ids = malloc(t->count * sizeof *ids);
    assert_int_equal(wb_neighbors_nearest(index, &queries, ids), WB_OK);
    mix(hash, ids, t->count);
    for (size_t i = 0; i < t->count; i += every) {
        const wb_vec2 at = (points ? points : t->now)[i];
        uint32_t right = WB_NO_UNIT;
        for (uint32_t other = 0; other < t->count; other++)
            if (t->teams[other] != t->teams[i] &&
                is_within(at, t->now[other], points ? t->radii[i] : t->range) &&
                (right == WB_NO_UNIT || distance(at, t->now[other]) < distance(at, t->now[right])))
                right = other;
        assert_int_equal(ids[i], right);
    }
    free(ids);
}

static void try_candidates(const trial *t, wb_neighbors *index, uint64_t *hash) {
    uint32_t *ids = malloc(t->count * sizeof *ids);
    uint8_t *times = calloc(t->count, 1);
    for (size_t i = 0; i < t->count && i < 50; i++) {
        size_t count;
        assert_int_equal(
            wb_neighbors_candidates(index, t->points[i], t->radii[i], ids, t->count, &count),
            WB_OK);
        mix(hash, ids, count);
        for (size_t k = 0; k < count; k++)
            times[ids[k]]++;
        assert_set(t, times, t->points[i], t->radii[i], SIZE_MAX, true);
    }
    free(times);
    free(ids);
}

uint64_t trial_run(const trial *t, wb_neighbors *index, size_t every) {
    uint64_t hash = 0;
    assert_int_equal(
        wb_neighbors_build(index, &(wb_units){t->built, t->count, 0, t->teams}, t->radius, t->step),
        WB_OK);
    /* Before the move, whose result they must already cover. */
    try_candidates(t, index, &hash);
    if (t->step > 0)
        assert_int_equal(wb_neighbors_move(index, t->now, 0), WB_OK);
    try_pairs(t, index, every, &hash);
    for (int of_units = 0; of_units < 2; of_units++) {
        try_within(t, index, of_units ? nullptr : t->points, every, &hash);
        try_nearest(t, index, of_units ? nullptr : t->points, every, &hash);
    }
    return hash;
}
