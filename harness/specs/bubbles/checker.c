#include "specs/bubbles/bubbles.h"

bool bubbles_check(const array *right, const uint8_t *fates, const wb_bubble_tally *tallies,
                   GError **error) {
    const size_t boards = right[1].rows;
    const size_t cell = fates ? array_difference(&right[0], fates) : SIZE_MAX;
    if (cell != SIZE_MAX) {
        const size_t row = cell / right[0].columns;
        const size_t height = right[0].rows / boards;
        return fail(error, "cell (%zu, %zu) of board %zu has fate %u, not %u",
                    cell % right[0].columns, row % height, row / height + 1, fates[cell],
                    ((const uint8_t *)right[0].data)[cell]);
    }
    const size_t board = array_difference(&right[1], tallies);
    const wb_bubble_tally *expected = right[1].data;
    return board == SIZE_MAX ||
           fail(error, "on board %zu it counts %u popped and %u dropped, not %u and %u", board + 1,
                tallies[board].popped, tallies[board].dropped, expected[board].popped,
                expected[board].dropped);
}
