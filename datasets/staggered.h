/* A staggered map's diamonds are a square grid that is turned by 45 degrees. Its world is that
 * grid, with blocked corners round the map, so every kernel sees the true neighbours. */
#ifndef DATASETS_STAGGERED_H
#define DATASETS_STAGGERED_H

#include "grid.h"

typedef struct staggered {
    uint32_t width, height; /* of the map */
    wb_stagger stagger;
} staggered;

static inline const char *stagger_name(wb_stagger stagger) {
    static const char *const names[] = {STAGGER_NAMES};
    return names[stagger];
}

/* Adds it to the parameters that a map implies. */
void staggered_note(staggered map, json_t *implied);

/* False unless the parameters are those of a staggered map. */
bool staggered_from(const json_t *params, staggered *map);

/* Where a cell of the map is in the grid. North there is up and to the right. */
wb_cell staggered_cell(staggered map, wb_cell cell);

/* Replaces the map's cells by the grid's. */
bool staggered_turn(staggered map, bundle *world, GError **error);

/* For an answer with an element for each cell of the grid: if the map is staggered, makes it one
 * for each cell of the map. */
bool staggered_turn_back(const json_t *params, array *answer, GError **error);

/* Adds the `width` and `height` that the world's user knows to a summary, and returns it. */
json_t *with_map_size(const json_t *params, const bundle *world, json_t *summary);

#endif
