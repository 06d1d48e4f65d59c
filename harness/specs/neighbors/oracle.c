/* The right answers, for every unit. The units are sorted by y and cut into strips of equal count,
 * and each strip is sorted by x. A search passes over a unit only if the square of its distance
 * along one axis is already too large, which is exact because rounding keeps order. */
#include "specs/neighbors/neighbors.h"

#include <stdlib.h>

typedef struct unit {
    wb_vec2 at;
    uint32_t id;
    uint8_t team;
} unit;

typedef struct strip {
    const unit *units;
    size_t count;
    float least_y, most_y;
} strip;

typedef struct found {
    digest all;
    uint32_t enemy; /* the nearest */
} found;

static int by_x(const void *a, const void *b) {
    return (((const unit *)a)->at.x > ((const unit *)b)->at.x) -
           (((const unit *)a)->at.x < ((const unit *)b)->at.x);
}

static int by_y(const void *a, const void *b) {
    return (((const unit *)a)->at.y > ((const unit *)b)->at.y) -
           (((const unit *)a)->at.y < ((const unit *)b)->at.y);
}

static bool is_far_below(float low, float high, float limit) {
    return low < high && (high - low) * (high - low) > limit;
}

/* `own` is any strip near the point. The list has one without units at either end. */
static found search(const strip *own, wb_vec2 point, float radius, uint8_t team) {
    const float limit = radius * radius;
    found f = {.enemy = WB_NO_UNIT};
    float least = limit;
    const strip *s = own;
    while (s[-1].count && !is_far_below(s[-1].most_y, point.y, limit))
        s--;
    for (; s->count && !is_far_below(point.y, s->least_y, limit); s++) {
        const unit *u = s->units;
        for (size_t left = s->count; left > 1; left -= left / 2)
            u += is_far_below(u[left / 2].at.x, point.x, limit) ? left / 2 : 0;
        for (; u < s->units + s->count && !is_far_below(point.x, u->at.x, limit); u++) {
            const float distance = squared_distance(point, u->at);
            if (distance <= limit)
                digest_add(&f.all, u->id);
            if (u->team != team && (distance < least || (distance == least && u->id < f.enemy))) {
                least = distance;
                f.enemy = u->id;
            }
        }
    }
    return f;
}

/* The nearest enemy within a smaller radius is also the nearest within the range. */
static void answer_unit(const neighbors_arrays *a, lengths l, const strip *own, unit u,
                        const neighbors_answers *right) {
    const wb_vec2 *point = wb_row(&a->points, u.id);
    const float *radius = wb_row(&a->radii, u.id);
    ((digest *)right->within.data)[u.id] = search(own, *point, *radius, u.team).all;
    found near = search(own, u.at, l.radius, u.team);
    digest itself = {};
    digest_add(&itself, u.id);
    ((digest *)right->partners.data)[u.id] =
        (digest){near.all.count - 1, near.all.sum - itself.sum};
    for (float reach = l.radius;
         reach > l.range || (near.enemy == WB_NO_UNIT && reach < l.range);) {
        reach = MIN(2 * reach + FLT_MIN, l.range);
        near = search(own, u.at, reach, u.team);
    }
    ((uint32_t *)right->enemies.data)[u.id] = near.enemy;
}

static bool answer_all(wb_job *job, bool have_moved, neighbors_answers *right) {
    const neighbors_arrays *a = job->arrays;
    const lengths l = neighbors_lengths(job);
    const size_t count = a->positions.rows;
    if (!wb_make(job, &right->partners, count, 1) || !wb_make(job, &right->within, count, 1) ||
        !wb_make(job, &right->enemies, count, 1))
        return false;
    g_autofree unit *units = g_new(unit, count + 1);
    for (uint32_t id = 0; id < count; id++) {
        const wb_vec2 at = ((const wb_vec2 *)a->positions.data)[id];
        const wb_vec2 step =
            have_moved ? ((const wb_vec2 *)a->displacements.data)[id] : (wb_vec2){};
        units[id] =
            (unit){{at.x + step.x, at.y + step.y}, id, ((const uint8_t *)a->teams.data)[id]};
    }
    qsort(units, count, sizeof *units, by_y);
    const size_t length = 1 + 2 * (size_t)sqrt((double)count);
    g_autofree strip *strips = g_new0(strip, count / length + 3);
    for (size_t first = 0; first < count; first += length) {
        const size_t size = MIN(length, count - first);
        strips[1 + first / length] =
            (strip){units + first, size, units[first].at.y, units[first + size - 1].at.y};
        qsort(units + first, size, sizeof *units, by_x);
    }
    for (size_t i = 0; i < count; i++)
        answer_unit(a, l, &strips[1 + i / length], units[i], right);
    return true;
}

static size_t total(const wb_array *digests) {
    size_t sum = 0;
    for (size_t i = 0; i < digests->rows; i++)
        sum += ((const digest *)digests->data)[i].count;
    return sum;
}

bool neighbors_answer(wb_job *job) {
    neighbors_arrays *a = job->arrays;
    if (!answer_all(job, false, &a->before) || !answer_all(job, true, &a->after))
        return false;
    const size_t units = a->positions.rows;
    const size_t pairs = MAX(total(&a->before.partners), total(&a->after.partners)) / 2;
    const size_t ids = MAX(total(&a->before.within), total(&a->after.within));
    if (MAX(pairs, ids) > MOST_FOUND)
        return wb_fail(job, "%zu neighbours in all are past the limit of %zu", MAX(pairs, ids),
                       MOST_FOUND);
    return wb_make(job, &a->moved, units, 1) && wb_make(job, &a->pairs, pairs, 1) &&
           wb_make(job, &a->spans, units, 1) && wb_make(job, &a->ids, ids, 1) &&
           wb_make(job, &a->nearest, units, 1);
}
