/* The spec `autotile`: give each painted cell the sprite frame that matches its painted neighbours.
 *
 * A cell is painted when it is not zero. Its mask is the sum of its painted neighbours' bits:
 *
 *      1   2   4
 *      8   .  16
 *     32  64 128
 *
 * WB_EDGE16 drops the corners. WB_BLOB47 keeps a corner only if both edges beside it are painted.
 * A painted cell's frame is the rank of its mask among the scheme's 16 or 47, from 1 for the least;
 * for WB_EDGE16 that is 1 + N + 2W + 4E + 8S. An empty cell's frame is 0. */
#ifndef WORLDBENCH_AUTOTILE_H
#define WORLDBENCH_AUTOTILE_H

#include <worldbench/core.h>

WB_BEGIN_API

/* The value is the number of frames. */
typedef enum wb_tile_scheme : uint32_t { WB_EDGE16 = 16, WB_BLOB47 = 47 } wb_tile_scheme;

/* What lies off the map. Wrapping joins both pairs of edges. */
typedef enum wb_off_map : uint32_t {
    WB_OFF_MAP_EMPTY = 0,
    WB_OFF_MAP_PAINTED,
    WB_OFF_MAP_WRAPS
} wb_off_map;

typedef struct wb_autotile_options {
    wb_options common;
    wb_tile_scheme scheme; /* default WB_EDGE16 */
    wb_off_map off_map;    /* default empty */
    /* For a tileset in another order: 16 or 47 frames, of which frames[rank - 1] is written in
     * place of the rank. They are copied. Default NULL. */
    const uint8_t *frames;
} wb_autotile_options;

typedef struct wb_autotiler wb_autotiler;

wb_autotile_options wb_autotile_default_options(void);

/* The mask that has a rank, from 1; or 0 if there is no such rank. For drawing or ordering a
 * tileset. */
uint8_t wb_autotile_mask(wb_tile_scheme scheme, unsigned rank);

/* `options` may be NULL for the defaults. On failure *tiler is NULL. */
wb_status wb_autotile_create(const wb_autotile_options *options, wb_autotiler **tiler);

/* Writes the frame of cell (x, y) to frames[y * frame_stride + x]; a stride of 0 means the width.
 * Nothing between rows is written, and `frames` must not overlap the grid. */
wb_status wb_autotile_run(wb_autotiler *tiler, const wb_grid *grid, uint8_t *frames,
                          size_t frame_stride);

/* A map that is edited in place. Its frames must be current. Strides of 0 mean the width. */
typedef struct wb_canvas {
    uint8_t *cells, *frames;
    uint32_t width, height;
    size_t stride, frame_stride;
} wb_canvas;

/* How far a stroke's ends may lie off the map, and the largest radius. */
#define WB_MAX_BRUSH 32768

/* A round brush, drawn along a line. With d = to - from and n the larger of |d.x| and |d.y|, its
 * centres are from + floor((2 * i * d + n) / (2 * n)) for i from 0 to n, or `from` alone if n is 0.
 * It covers the cells of the map with dx * dx + dy * dy <= radius * radius from a centre, and never
 * wraps. One cell is a stroke from and to it, of radius 0. */
typedef struct wb_stroke {
    int32_t from_x, from_y, to_x, to_y;
    uint32_t radius;
    uint8_t paint; /* what the cells become; 0 erases */
} wb_stroke;

typedef struct wb_frame_change {
    wb_cell cell;
    uint8_t before, after;
} wb_frame_change;

/* Valid until the tiler is next used or destroyed. */
typedef struct wb_frame_changes {
    const wb_frame_change *changes;
    size_t count;
} wb_frame_changes;

/* Draws the strokes in order, and updates the frames around them, in time that follows their area.
 * Each frame that ends up different is reported once, in the same order for every kernel. `changes`
 * may be NULL. A stroke past WB_MAX_BRUSH is WB_OUT_OF_RANGE. A call that fails changes nothing. */
wb_status wb_autotile_edit(wb_autotiler *tiler, const wb_canvas *canvas, const wb_stroke *strokes,
                           size_t count, wb_frame_changes *changes);

/* Accepts NULL. */
void wb_autotile_destroy(wb_autotiler *tiler);

WB_END_API

#endif
