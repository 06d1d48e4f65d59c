/* The world kind `boards`: hex boards of one shape. The first array holds them one below another,
 * as a grid would be, and the second has an empty row for each. */
#ifndef DATASETS_BOARDS_H
#define DATASETS_BOARDS_H

#include "grid.h"

#include <worldbench/bubbles.h>

extern const world_kind boards_kind;

enum { BOARDS_CELLS = GRID_CELLS, BOARDS_EACH, BOARDS_ARRAYS };
constexpr int MOST_BOARDS = 1 << 24;

/* Turns a world of one grid into `count` boards, which must divide its rows. */
bool boards_from_grid(bundle *world, size_t count, GError **error);

static inline wb_boards boards_view(const bundle *world) {
    const array *cells = &world->arrays[BOARDS_CELLS];
    const size_t count = world->arrays[BOARDS_EACH].rows;
    return (wb_boards){cells->data, (uint32_t)cells->columns, (uint32_t)(cells->rows / count),
                       .count = count};
}

/* Saves boards without gaps as a .npy or a .png. Given a wb_bubble_fate for each cell, the array
 * holds those and the picture shows them. */
bool boards_save(wb_boards boards, const uint8_t *fates, const char *path, GError **error);

/* Boards to draw as hexes, with a wb_bubble_fate for each cell or NULL. */
typedef struct hex_picture {
    wb_boards boards;
    const uint8_t *fates;
    size_t longest_side; /* in pixels, where a cell can still have two */
} hex_picture;

/* writers/hexes.c: a file_writer for a hex_picture. It draws the first 24 boards. */
bool write_hexes(FILE *file, const void *content, GError **error);

#endif
