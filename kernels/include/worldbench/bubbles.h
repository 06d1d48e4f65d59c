/* The spec `bubbles`: what pops and what drops on the hex board of a bubble shooter.
 *
 * A cell is empty (0) or holds a bubble of a colour (1 to 255). Every other row is shifted right by
 * half a cell, and a cell touches up to six others; none lies round an edge. A bubble *hangs* if it
 * is on an anchor, or touches one that hangs. Any other floats, and so drops.
 *
 * A shot puts a bubble on an empty cell. If the bubbles of its colour that it connects to are
 * WB_POPPING_GROUP or more, counting itself, they pop. Then all that float drop: also those that
 * floated before, and the shot itself. The boards are never changed. */
#ifndef WORLDBENCH_BUBBLES_H
#define WORLDBENCH_BUBBLES_H

#include <worldbench/core.h>

WB_BEGIN_API

#define WB_POPPING_GROUP 3

/* Boards of one shape, each of at most WB_MAX_CELLS. They need no alignment or padding, and may
 * overlap. */
typedef struct wb_boards {
    const uint8_t *cells;
    uint32_t width, height;
    size_t count;
    size_t stride;       /* bytes from one row to the next; 0 for the width */
    size_t board_stride; /* from one board to the next; 0 for the stride times the height */
    /* WB_STAGGER_ODD_ROWS, which is 0, or WB_STAGGER_EVEN_ROWS. Pushing in a row flips it. */
    wb_stagger stagger;
    /* For all the boards, a byte for each cell without gaps: not zero for an anchor. NULL for the
     * top row. */
    const uint8_t *anchors;
} wb_boards;

/* A colour of 0 is no shot, wherever it points. */
typedef struct wb_shot {
    wb_cell cell;
    uint8_t colour;
} wb_shot;

/* What becomes of a cell. An empty one stays. */
enum wb_bubble_fate : uint8_t { WB_BUBBLE_STAYS = 0, WB_BUBBLE_DROPS = 1, WB_BUBBLE_POPS = 2 };

typedef struct wb_bubble_tally {
    uint32_t popped, dropped;
} wb_bubble_tally;

typedef struct wb_bubbles wb_bubbles;

/* `options` may be NULL for the defaults. On failure *solver is NULL. */
wb_status wb_bubbles_create(const wb_options *options, wb_bubbles **solver);

/* Finds the bubbles that float. For each board, `fates` gets width x height bytes without gaps, and
 * `tallies` one entry. Either may be NULL, and neither may overlap the other or an input. */
wb_status wb_bubbles_anchor(wb_bubbles *solver, const wb_boards *boards, uint8_t *fates,
                            wb_bubble_tally *tallies);

/* Tries shot i on board i or, if there is one board, every shot on that. The outputs are as above,
 * for each shot. If a shot is outside its board or on a bubble, the status is WB_OUT_OF_RANGE and
 * nothing is written. */
wb_status wb_bubbles_shoot(wb_bubbles *solver, const wb_boards *boards, const wb_shot *shots,
                           size_t shot_count, uint8_t *fates, wb_bubble_tally *tallies);

/* Accepts NULL. */
void wb_bubbles_destroy(wb_bubbles *solver);

WB_END_API

#endif
