/* Sets are compared by their sizes and a sum of hashes, which a missing, further or repeated member
 * changes, and their order does not. */
#include "generators/generator.h"
#include "specs/neighbors/neighbors.h"

#include <inttypes.h>

void digest_add(digest *d, uint32_t id) {
    d->count++;
    d->sum += random_next(&(random_stream){id});
}

size_t digests_total(const array *digests) {
    size_t total = 0;
    for (size_t i = 0; i < digests->rows; i++)
        total += ((const digest *)digests->data)[i].count;
    return total;
}

bool digest_pairs(const findings *f, digest *partners, size_t units, GError **error) {
    memset(partners, 0, units * sizeof *partners);
    if (f->pair_count > f->pair_capacity)
        return fail(error, "it finds %zu pairs, which is too many", f->pair_count);
    for (const wb_pair *pair = f->pairs; pair < f->pairs + f->pair_count; pair++) {
        if (pair->a >= units || pair->b >= units || pair->a == pair->b)
            return fail(error, "(%u, %u) is not a pair of two units", pair->a, pair->b);
        digest_add(&partners[pair->a], pair->b);
        digest_add(&partners[pair->b], pair->a);
    }
    return true;
}

bool digest_spans(const findings *f, digest *within, size_t units, GError **error) {
    memset(within, 0, units * sizeof *within);
    if (f->id_count > f->id_capacity)
        return fail(error, "it finds %zu units in all, which is too many", f->id_count);
    size_t total = 0;
    for (size_t i = 0; i < units; i++) {
        const wb_span span = f->spans[i];
        if ((size_t)span.first + span.count > f->id_count)
            return fail(error, "the span of query %zu lies outside the ids", i);
        for (size_t k = 0; k < span.count; k++)
            digest_add(&within[i], f->ids[span.first + k]);
        total += span.count;
    }
    return total == f->id_count ||
           fail(error, "it counts %zu ids, but its spans hold %zu", f->id_count, total);
}

static bool compare(const array *right, const digest *found, const char *subject, GError **error) {
    const size_t i = array_difference(right, found);
    if (i == SIZE_MAX)
        return true;
    const uint64_t count = ((const digest *)right->data)[i].count;
    return found[i].count == count
               ? fail(error,
                      "%s %zu has the right number of neighbours, but a wrong or repeated one",
                      subject, i)
               : fail(error, "%s %zu has %" PRIu64 " neighbours, not %" PRIu64, subject, i,
                      found[i].count, count);
}

bool check_pairs(const array *right, const findings *f, GError **error) {
    g_autofree digest *found = g_new(digest, right->rows + 1);
    return digest_pairs(f, found, right->rows, error) && compare(right, found, "unit", error);
}

bool check_within(const array *right, const findings *f, GError **error) {
    g_autofree digest *found = g_new(digest, right->rows + 1);
    return digest_spans(f, found, right->rows, error) && compare(right, found, "query", error);
}

bool check_nearest(const array *right, const findings *f, GError **error) {
    const size_t i = array_difference(right, f->nearest);
    return i == SIZE_MAX || fail(error, "the nearest enemy of unit %zu is %d, not %d (-1 is none)",
                                 i, ((const int32_t *)right->data)[i], (int32_t)f->nearest[i]);
}
