#include "label/two_pass.h"

#include "core/forest.h"
#include "core/invariants.h"

typedef struct row_scan {
    const uint8_t *open;
    const uint32_t *above;
    uint32_t *labels;
    size_t left, right;
} row_scan;

/* The decision tree of Wu, Otoo and Suzuki (2009), for any diagonals: a neighbour is skipped when
 * an earlier cell has already joined it to the chosen one. 0 if no earlier neighbour is open. */
WB_INLINE uint32_t inherited_label(row_scan row, size_t x, uint32_t west, wb_diagonals diagonals,
                                   uint32_t *parents) {
    if (!row.above)
        return west;
    const uint32_t north = row.above[x];
    if (north) {
        bool apart = west && !(diagonals.rising >> x % 64 & 1) && !row.above[x - 1];
        return apart ? wb_forest_unite(parents, north, west) : north;
    }
    uint32_t label = west;
    if (!label && diagonals.falling >> x % 64 & 1 && x > row.left)
        label = row.above[x - 1];
    if (diagonals.rising >> (x + 1) % 64 & 1 && x + 1 < row.right && row.above[x + 1])
        return label ? wb_forest_unite(parents, label, row.above[x + 1]) : row.above[x + 1];
    return label;
}

WB_INLINE uint32_t scan_row(row_scan row, wb_diagonals diagonals, uint32_t *parents,
                            uint32_t next) {
    uint32_t west = 0;
    for (size_t x = row.left; x < row.right; x++) {
        uint32_t label = 0;
        if (row.open[x]) {
            label = inherited_label(row, x, west, diagonals, parents);
            if (!label) {
                label = next++;
                parents[label] = label;
            }
        }
        row.labels[x] = west = label;
    }
    return next;
}

uint32_t wb_two_pass_scan(const wb_label_image *image, uint32_t *parents, int32_t y, int32_t left,
                          int32_t right, bool join_above, uint32_t next) {
    WB_ASSERT(left < right && right <= image->topology.width && (y > 0 || !join_above));
    row_scan row = {wb_cell_row(image, y), nullptr, wb_label_row(image, y), (size_t)left,
                    (size_t)right};
    const wb_diagonals none = {0, 0};
    const wb_diagonals all = {UINT64_MAX, UINT64_MAX};
    if (!join_above)
        return scan_row(row, none, parents, next);
    row.above = wb_label_row(image, y - 1);
    /* Constant diagonals let the compiler drop their tests. */
    if (image->topology.degree == 4)
        return scan_row(row, none, parents, next);
    if (image->topology.degree == 8)
        return scan_row(row, all, parents, next);
    return scan_row(row, image->topology.below_row[(y - 1) & 1], parents, next);
}

void wb_two_pass_join(const wb_label_image *image, uint32_t *parents, wb_point first, wb_point step,
                      int32_t count, const int32_t *rows) {
    for (int32_t i = 0; i < count; i++) {
        wb_point cell = {first.x + i * step.x, first.y + i * step.y};
        uint32_t label = *wb_label_at(image, cell);
        for (int k = 0; label && k < image->topology.degree; k++) {
            wb_point next;
            if (!wb_neighbor(&image->topology, cell, k, &next) ||
                (rows && (next.y < rows[0] || next.y >= rows[1])))
                continue;
            uint32_t other = *wb_label_at(image, next);
            if (other && other != label)
                wb_forest_unite(parents, label, other);
        }
    }
}

void wb_two_pass_join_wrapped_edges(const wb_label_image *image, uint32_t *parents) {
    const wb_topology *topology = &image->topology;
    const wb_point corner = {0, 0};
    if (topology->wrap_x)
        wb_two_pass_join(image, parents, corner, (wb_point){0, 1}, topology->height, nullptr);
    if (topology->wrap_y)
        wb_two_pass_join(image, parents, corner, (wb_point){1, 0}, topology->width, nullptr);
}

void wb_two_pass_renumber(const wb_label_image *image, const uint32_t *numbers, int32_t top,
                          int32_t bottom) {
    const int32_t width = image->topology.width;
    for (int32_t y = top; y < bottom; y++) {
        uint32_t *labels = wb_label_row(image, y);
        for (int32_t x = 0; x < width; x++)
            labels[x] = numbers[labels[x]];
    }
}
