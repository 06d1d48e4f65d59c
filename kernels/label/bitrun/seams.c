/* Joins the *seams*: the borders between strips, and wrapped edges. It is the one serial step of
 * `bitrun`, and takes time in proportion to their length. */
#include "core/forest.h"
#include "core/invariants.h"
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
    bitrun_masks upper = bitrun_masks_at(b, b->band_words[upper_y / 2]);
    if (upper_y % 2 == 0)
        upper.bottom = upper.top;
    bitrun_visit_contacts(b, upper, bitrun_masks_at(b, b->band_words[lower_band]),
                          b->topology.below_row[upper_y % 2], true, list_pair, list);
}

/* The label of a cell, or NULL if it is blocked. */
static const uint32_t *label_of(const bitrun *b, wb_point cell) {
    const bitrun_masks band = bitrun_masks_at(b, b->band_words[cell.y / 2]);
    const size_t word = (size_t)cell.x / 64;
    const uint64_t column = UINT64_C(1) << cell.x % 64;
    const uint64_t *row = cell.y % 2 ? band.bottom : band.top;
    return row[word] & column ? b->segment_labels + bitrun_segment_of(band, word, column) : nullptr;
}

static void list_wrapped_columns(const bitrun *b, pair_list *list) {
    const wb_topology *topology = &b->topology;
    for (wb_point cell = {0, 0}; cell.y < topology->height; cell.y++) {
        const uint32_t *label = label_of(b, cell);
        for (int k = 0; label && k < topology->degree; k++) {
            wb_point next;
            if (topology->steps[cell.y & 1][0][k].x >= 0 || !wb_neighbor(topology, cell, k, &next))
                continue;
            const uint32_t *other = label_of(b, next);
            if (other)
                list_pair(list, *label, *other);
        }
    }
}

void bitrun_join_seams(bitrun *b) {
    pair_list list = {b->parents, b->seam_pairs, 0};
    for (size_t i = 1; i < b->strip_count; i++)
        list_rows(b, 2 * b->strips[i].first_band - 1, b->strips[i].first_band, &list);
    if (b->topology.wrap_y)
        list_rows(b, b->job->grid.height - 1, 0, &list);
    if (b->topology.wrap_x)
        list_wrapped_columns(b, &list);

    for (size_t i = 0; i < list.count; i++) {
        uint32_t one = wb_forest_find(b->parents, list.pairs[i][0]);
        uint32_t other = wb_forest_find(b->parents, list.pairs[i][1]);
        if (one == other)
            continue;
        uint32_t merged = WB_MAX(one, other);
        WB_ASSERT(b->roots[merged / 64] >> merged % 64 & 1);
        b->parents[merged] = WB_MIN(one, other);
        b->roots[merged / 64] &= ~(UINT64_C(1) << merged % 64);
        b->proxy_numbers[b->proxy_count++] = merged;
    }
}
