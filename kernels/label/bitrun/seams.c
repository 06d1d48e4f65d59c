/* The one serial step of `bitrun`, which takes time in proportion to the length of the seams. */
#include "core/forest.h"
#include "core/scratch.h"
#include "label/bitrun/contacts.h"

/* Pairs of roots are listed first and united afterwards. That way the only labels that come to
 * point into another strip are those that were roots. */
typedef struct pair_list {
    uint32_t *parents;
    uint32_t (*pairs)[2];
    size_t count;
} pair_list;

static void list_pair(void *state, uint32_t one, uint32_t other) {
    pair_list *list = state;
    list->pairs[list->count][0] = wb_forest_find(list->parents, one);
    list->pairs[list->count++][1] = wb_forest_find(list->parents, other);
}

static void list_rows(const bitrun *b, size_t upper_y, size_t lower_band, pair_list *list) {
    bitrun_band upper = bitrun_band_at(b, upper_y / 2);
    if (upper_y % 2 == 0)
        upper.bottom = upper.top;
    bitrun_visit_contacts(upper, bitrun_band_at(b, lower_band), b->words,
                          b->topology.below_row[upper_y % 2], true, list_pair, list);
}

/* The label of a cell in the first or last column, or NULL if it is blocked. */
static const uint32_t *edge_label(const bitrun *b, wb_point cell) {
    bitrun_band band = bitrun_band_at(b, (size_t)cell.y / 2);
    const uint64_t *row = cell.y % 2 ? band.bottom : band.top;
    if (!(row[cell.x / 64] >> cell.x % 64 & 1))
        return NULL;
    return cell.x == 0 ? band.labels : band.labels + band.segments - 1;
}

static void list_wrapped_columns(const bitrun *b, pair_list *list) {
    const wb_topology *topology = &b->topology;
    for (wb_point cell = {0, 0}; cell.y < topology->height; cell.y++) {
        const uint32_t *label = edge_label(b, cell);
        for (int k = 0; label && k < topology->degree; k++) {
            wb_point next;
            if (topology->steps[cell.y & 1][0][k].x >= 0 || !wb_neighbor(topology, cell, k, &next))
                continue;
            const uint32_t *other = edge_label(b, next);
            if (other)
                list_pair(list, *label, *other);
        }
    }
}

bool bitrun_join_seams(bitrun *b, wb_context *context) {
    const size_t height = b->job->grid.height;
    size_t most_pairs = (b->strip_count - 1 + b->topology.wrap_y) * b->job->grid.width +
                        (b->topology.wrap_x ? 3 * height : 0);
    pair_list list = {b->parents,
                      wb_scratch(context, BITRUN_SEAM_PAIRS, most_pairs * sizeof *list.pairs), 0};
    if (!list.pairs)
        return false;
    for (size_t i = 1; i < b->strip_count; i++)
        list_rows(b, 2 * b->strips[i].first_band - 1, b->strips[i].first_band, &list);
    if (b->topology.wrap_y)
        list_rows(b, height - 1, 0, &list);
    if (b->topology.wrap_x)
        list_wrapped_columns(b, &list);

    for (size_t i = 0; i < list.count; i++) {
        uint32_t one = wb_forest_find(b->parents, list.pairs[i][0]);
        uint32_t other = wb_forest_find(b->parents, list.pairs[i][1]);
        if (one == other)
            continue;
        uint32_t merged = WB_MAX(one, other);
        b->parents[merged] = WB_MIN(one, other);
        b->roots[merged / 64] &= ~(UINT64_C(1) << merged % 64);
        b->stand_in_numbers[b->stand_in_count++] = merged;
    }
    return true;
}
