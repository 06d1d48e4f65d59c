/* Maps of the Tiled editor. Both of its formats are first read into the shape of its JSON. */
#ifndef DATASETS_READERS_TILED_H
#define DATASETS_READERS_TILED_H

#include "grid.h"

constexpr int MOST_NESTED_GROUPS = 100;

/* tmx.c: only the map's attributes, groups and tile layers are kept. A layer also gets its `line`,
 * and its data is always text. */
json_t *tmx_parse(const char *path, const char *text, size_t size, GError **error);

/* A rectangle of cells, which takes tiles row by row. */
typedef struct patch {
    uint8_t *row;
    size_t stride, width, count;
    bool opens_tiles; /* or else empty cells */
    size_t x, taken;
} patch;

/* tiles.c: `layer` names the encoding and compression. */
bool tiles_decode(const json_t *layer, const json_t *data, patch *p, GError **error);

#endif
