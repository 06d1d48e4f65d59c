/* The contract leaves one right answer, so checking is comparing with a flood fill's. */
#include "specs/label/label.h"

#include <inttypes.h>

static bool vary_values(wb_job *job) {
    return vary_open_cells(job, &((label_arrays *)job->arrays)->cells);
}

/* Widths are round the sizes of vectors and words, and heights round those of tiles and strips. */
const wb_edge_case label_edge_cases[] = {
    {"no cells", "empty", .settings = "width=0,5 height=0,5 connectivity=4,8"},
    {"one region", "full", .settings = "width=1,64 height=1,3 connectivity=4,8,6 stats=1"},
    {"ragged rows of any values", "noise",
     "width=1,7,17,63,65,130 height=1,9 density=0.6 connectivity=4,8", .alter_world = vary_values},
    {"hexes", "noise",
     .settings = "width=1,9,66 height=5 connectivity=6 "
                 "stagger=odd-rows,even-rows,odd-columns,even-columns"},
    {"wrapped edges", "noise",
     .settings = "width=2,66 height=8 connectivity=4,8,6 wrap=x,xy stats=1"},
    {"other forms", "noise",
     .settings = "width=67 height=5 connectivity=4,8 input=bytes,bits labels=0,1 stats=0,1"},
    {"a long way round", "spiral", .settings = "width=131 height=70 connectivity=4,8"},
    {"over 65,535 regions", "checker", .settings = "width=515 height=257 connectivity=4,8"},
    {"tiles and strips", "noise",
     .settings = "width=530 height=134 density=0.55 connectivity=4,8 stats=1"},
    {0},
};

void label_measure(const wb_array *labels, wb_region *regions, uint32_t count) {
    for (uint32_t y = 0; y < labels->rows; y++) {
        const uint32_t *row = wb_row(labels, y);
        for (uint32_t x = 0; x < labels->columns; x++) {
            if (!row[x])
                continue;
            wb_region *r = &regions[row[x] - 1];
            *r = (wb_region){.area = r->area + 1,
                             .min_x = r->area ? MIN(r->min_x, x) : x,
                             .min_y = r->area ? r->min_y : y,
                             .max_x = MAX(r->max_x, x),
                             .max_y = y,
                             .centroid_x = r->centroid_x + x,
                             .centroid_y = r->centroid_y + y};
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        regions[i].centroid_x /= (double)regions[i].area;
        regions[i].centroid_y /= (double)regions[i].area;
    }
}

bool label_answer(wb_job *job) {
    label_arrays *a = job->arrays;
    const wb_label_options options = label_options_of(job);
    if (!wb_make(job, &a->right_labels, a->cells.rows, a->cells.columns))
        return false;
    const uint32_t count = oracle_label(&a->cells, options.adjacency, a->right_labels.data);
    if (!wb_make(job, &a->right_regions, count, options.stats))
        return false;
    if (options.stats)
        label_measure(&a->right_labels, a->right_regions.data, count);
    return true;
}

static char *describe_region(const wb_region *r) {
    return g_strdup_printf("area %" PRIu64 ", box (%u, %u) to (%u, %u), centroid (%.17g, %.17g)",
                           r->area, r->min_x, r->min_y, r->max_x, r->max_y, r->centroid_x,
                           r->centroid_y);
}

static bool check_regions(wb_job *job, const wb_array *right, const wb_region *regions) {
    if (right->rows && !regions)
        return wb_fail(job, "it gave no statistics");
    const size_t i = array_difference(right, regions);
    if (i == SIZE_MAX)
        return true;
    g_autofree char *found = describe_region(&regions[i]);
    g_autofree char *wanted = describe_region(wb_row(right, i));
    return wb_fail(job, "region %zu has %s, not %s", i + 1, found, wanted);
}

bool label_check(wb_job *job) {
    const label_arrays *a = job->arrays;
    label_state *s = job->state;
    if (!wb_succeeded(job, wb_label_normalize(s->labeler, &s->result)))
        return wb_fail(job, "its answer cannot be renumbered: ");
    if (a->labels.data &&
        !wb_expect_equal(job, &a->labels, &a->right_labels, a->labels.rows, "label"))
        return false;
    if (s->result.count != a->right_regions.rows)
        return wb_fail(job, "it counted %u regions, not %zu", s->result.count,
                       a->right_regions.rows);
    return !a->right_regions.columns || check_regions(job, &a->right_regions, s->result.regions);
}
