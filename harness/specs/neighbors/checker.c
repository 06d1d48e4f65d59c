/* A kernel's sets come in any order, so they are compared with the oracle's as digests. */
#include "specs/neighbors/neighbors.h"

static bool compare(wb_job *job, const digest *found, const wb_array *right, const char *subject) {
    const size_t i = array_difference(right, found);
    if (i == SIZE_MAX)
        return true;
    const size_t count = ((const digest *)right->data)[i].count;
    if (found[i].count == count)
        return wb_fail(job,
                       "%s %zu has the right number of neighbours, but a wrong or repeated one",
                       subject, i);
    return wb_fail(job, "%s %zu has %zu neighbours, not %zu", subject, i, (size_t)found[i].count,
                   count);
}

static bool check_pairs(wb_job *job, const wb_array *right) {
    const neighbors_arrays *a = job->arrays;
    const size_t count = ((const neighbors_state *)job->state)->pair_count;
    if (count > a->pairs.rows)
        return wb_fail(job, "it finds %zu pairs, which is too many", count);
    g_autofree digest *found = g_new0(digest, right->rows + 1);
    for (size_t i = 0; i < count; i++) {
        const wb_pair pair = ((const wb_pair *)a->pairs.data)[i];
        if (pair.a >= right->rows || pair.b >= right->rows || pair.a == pair.b)
            return wb_fail(job, "(%u, %u) is not a pair of two units", pair.a, pair.b);
        digest_add(&found[pair.a], pair.b);
        digest_add(&found[pair.b], pair.a);
    }
    return compare(job, found, right, "unit");
}

static bool check_within(wb_job *job, const wb_array *right) {
    const neighbors_arrays *a = job->arrays;
    const size_t count = ((const neighbors_state *)job->state)->id_count;
    if (count > a->ids.rows)
        return wb_fail(job, "it finds %zu units in all, which is too many", count);
    g_autofree digest *found = g_new0(digest, right->rows + 1);
    size_t total = 0;
    for (size_t i = 0; i < right->rows; i++) {
        const wb_span span = ((const wb_span *)a->spans.data)[i];
        total += span.count;
        if ((size_t)span.first + span.count > count || total > count)
            return wb_fail(job, "the span of query %zu lies outside the ids, or overlaps others",
                           i);
        for (size_t k = span.first; k < (size_t)span.first + span.count; k++)
            digest_add(&found[i], ((const uint32_t *)a->ids.data)[k]);
    }
    if (total != count)
        return wb_fail(job, "it counts %zu ids, but its spans hold %zu", count, total);
    return compare(job, found, right, "query");
}

static bool check_nearest(wb_job *job, const wb_array *right) {
    const int32_t *found = ((const neighbors_arrays *)job->arrays)->nearest.data;
    const size_t i = array_difference(right, found);
    return i == SIZE_MAX || wb_fail(job, "the nearest enemy of unit %zu is %d, not %d (-1 is none)",
                                    i, ((const int32_t *)right->data)[i], found[i]);
}

bool neighbors_check_pairs(wb_job *job) {
    return check_pairs(job, &((const neighbors_arrays *)job->arrays)->before.partners);
}

bool neighbors_check_within(wb_job *job) {
    return check_within(job, &((const neighbors_arrays *)job->arrays)->before.within);
}

bool neighbors_check_nearest(wb_job *job) {
    return check_nearest(job, &((const neighbors_arrays *)job->arrays)->before.enemies);
}

bool neighbors_check_tick(wb_job *job) {
    const neighbors_answers *right = &((const neighbors_arrays *)job->arrays)->after;
    return check_pairs(job, &right->partners) && check_within(job, &right->within) &&
           check_nearest(job, &right->enemies);
}
