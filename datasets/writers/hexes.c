/* Boards as hexes. A bubble that drops is dark with a white dot, and one that pops is white. */
#include "boards.h"
#include "writers/writers.h"

#include <math.h>
#include <string.h>

constexpr int MOST_DRAWN = 24;
constexpr int BOARDS_ACROSS = 8;
constexpr int WIDEST_HEX = 32;
constexpr int NARROWEST_HEX = 2;
constexpr int OUTLINED_FROM = 8;
constexpr double ROW_HEIGHT = 0.8660254037844386;

/* Lengths are in widths of a hex. */
typedef struct sheet {
    const hex_picture *content;
    size_t count, across;
    double board_width, board_height, pixels_per_hex;
    size_t width;
} sheet;

typedef struct hit {
    long x, y;
    double to_centre; /* squared */
    double to_side;
} hit;

static hit hex_at(const wb_boards *boards, double x, double y) {
    hit best = {.to_centre = INFINITY};
    const long upper = (long)floor(y / ROW_HEIGHT);
    for (long row = upper; row <= upper + 1; row++) {
        const double shift = (row & 1) == (boards->stagger == WB_STAGGER_ODD_ROWS) ? 0.5 : 0;
        const double column = floor(x - shift + 0.5);
        const double dx = fabs(x - shift - column);
        const double dy = fabs(y - (double)row * ROW_HEIGHT);
        if (dx * dx + dy * dy < best.to_centre)
            best = (hit){(long)column, row, dx * dx + dy * dy,
                         0.5 - MAX(dx, dx / 2 + dy * ROW_HEIGHT)};
    }
    return best;
}

static void draw_cell(const sheet *s, size_t board, hit h, uint8_t *rgb) {
    const wb_boards *b = &s->content->boards;
    const size_t row = board * b->height + (size_t)h.y;
    const uint8_t colour = b->cells[row * (b->stride ? b->stride : b->width) + (size_t)h.x];
    const uint8_t fate = s->content->fates ? s->content->fates[row * b->width + (size_t)h.x] : 0;
    const bool detailed = s->pixels_per_hex >= OUTLINED_FROM;
    if (detailed && h.to_side * s->pixels_per_hex < 0.7)
        return;
    label_colour(colour, rgb);
    for (int channel = 0; channel < 3 && fate == WB_BUBBLE_DROPS; channel++)
        rgb[channel] = !detailed || h.to_centre < 0.04 ? 255 : rgb[channel] / 2;
    if (!colour || fate == WB_BUBBLE_POPS)
        memset(rgb, colour ? 255 : 36, 3);
}

static void draw_row(const void *subject, size_t pixel_y, uint8_t *pixels) {
    const sheet *s = subject;
    const wb_boards *boards = &s->content->boards;
    const double y = ((double)pixel_y + 0.5) / s->pixels_per_hex;
    const size_t down = (size_t)(y / s->board_height);
    memset(pixels, 0, 3 * s->width);
    for (size_t pixel_x = 0; pixel_x < s->width; pixel_x++) {
        const double x = ((double)pixel_x + 0.5) / s->pixels_per_hex;
        const size_t across = (size_t)(x / s->board_width);
        const hit h = hex_at(boards, x - (double)across * s->board_width - 1,
                             y - (double)down * s->board_height - 1);
        const size_t board = down * s->across + across;
        if (across < s->across && board < s->count && h.x >= 0 && h.x < boards->width && h.y >= 0 &&
            h.y < boards->height)
            draw_cell(s, board, h, pixels + 3 * pixel_x);
    }
}

bool write_hexes(FILE *file, const void *content, GError **error) {
    const hex_picture *p = content;
    sheet s = {p, MIN(p->boards.count, MOST_DRAWN), MIN(p->boards.count, BOARDS_ACROSS),
               p->boards.width + 1.5, .board_height = (p->boards.height - 1.0) * ROW_HEIGHT + 2};
    const size_t down = (s.count + s.across - 1) / s.across;
    const double width = (double)s.across * s.board_width;
    const double height = (double)down * s.board_height;
    s.pixels_per_hex =
        CLAMP(floor((double)p->longest_side / MAX(width, height)), NARROWEST_HEX, WIDEST_HEX);
    s.width = (size_t)(width * s.pixels_per_hex);
    return write_png(
        file, &(picture){s.width, (size_t)(height * s.pixels_per_hex), PIXEL_RGB, draw_row, &s},
        error);
}
