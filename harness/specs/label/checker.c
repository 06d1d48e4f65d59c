/* The contract leaves one right answer, so checking is comparing. */
#include "specs/label/label.h"

#include <inttypes.h>

static bool check_labels(const array *right, const uint32_t *labels, GError **error) {
    const uint32_t *expected = right->data;
    const size_t cell = array_difference(right, labels);
    return cell == SIZE_MAX ||
           fail(error, "cell (%zu, %zu) has label %u, not %u", cell % right->columns,
                cell / right->columns, labels[cell], expected[cell]);
}

static char *describe_region(const wb_region *r) {
    return g_strdup_printf("area %" PRIu64 ", box (%u, %u) to (%u, %u), centroid (%.17g, %.17g)",
                           r->area, r->min_x, r->min_y, r->max_x, r->max_y, r->centroid_x,
                           r->centroid_y);
}

static bool same_region(const wb_region *a, const wb_region *b) {
    return a->area == b->area && a->min_x == b->min_x && a->min_y == b->min_y &&
           a->max_x == b->max_x && a->max_y == b->max_y && a->centroid_x == b->centroid_x &&
           a->centroid_y == b->centroid_y;
}

static bool check_regions(const array *right, const wb_region *regions, GError **error) {
    const wb_region *expected = right->data;
    if (right->rows && !regions)
        return fail(error, "it gave no statistics");
    for (size_t i = 0; i < right->rows; i++) {
        if (!same_region(&regions[i], &expected[i])) {
            g_autofree char *found = describe_region(&regions[i]);
            g_autofree char *wanted = describe_region(&expected[i]);
            return fail(error, "region %zu has %s, not %s", i + 1, found, wanted);
        }
    }
    return true;
}

bool label_check(const bundle *answer, const uint32_t *labels, wb_label_result result, bool stats,
                 GError **error) {
    const array *regions = &answer->arrays[LABEL_ANSWER_REGIONS];
    if (labels && !check_labels(&answer->arrays[LABEL_ANSWER_LABELS], labels, error))
        return false;
    if (result.count != regions->rows)
        return fail(error, "it counted %u regions, not %zu", result.count, regions->rows);
    return !stats || check_regions(regions, result.regions, error);
}
