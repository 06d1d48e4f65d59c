#include "specs/autotile/autotile.h"

bool autotile_check_cells(const array *right, const uint8_t *found, const char *what,
                          GError **error) {
    const size_t cell = array_difference(right, found);
    return cell == SIZE_MAX ||
           fail(error, "cell (%zu, %zu) has %s %u, not %u", cell % right->columns,
                cell / right->columns, what, found[cell], ((const uint8_t *)right->data)[cell]);
}

bool autotile_check_changes(const array *mirror, wb_frame_changes changes, size_t right_count,
                            GError **error) {
    if (changes.count != right_count)
        return fail(error, "it reports %zu changes, not %zu", changes.count, right_count);
    for (const wb_frame_change *c = changes.changes; right_count--; c++) {
        if (c->cell.x >= mirror->columns || c->cell.y >= mirror->rows || c->before == c->after ||
            c->before != grid_row(mirror, c->cell.y)[c->cell.x])
            return fail(error, "cell (%u, %u) did not change from frame %u to %u", c->cell.x,
                        c->cell.y, c->before, c->after);
        grid_row(mirror, c->cell.y)[c->cell.x] = c->after;
    }
    return true;
}
