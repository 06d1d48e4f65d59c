/* Grids in the formats that the readers take. */
#include "grid.h"

#include "writers/writers.h"

#include <string.h>

static void pack_row(const void *cells, size_t y, uint8_t *bits) {
    const size_t width = ((const array *)cells)->columns;
    const uint8_t *row = grid_row(cells, y);
    memset(bits, 0, (width + 7) / 8);
    for (size_t x = 0; x < width; x++)
        bits[x / 8] |= (uint8_t)((row[x] != 0) << (7 - x % 8));
}

static void write_byte_rows(FILE *file, const array *cells, uint8_t open, uint8_t blocked,
                            const char *row_end) {
    const size_t width = cells->columns;
    g_autofree uint8_t *bytes = g_malloc(width + 1);
    for (size_t y = 0; y < cells->rows; y++) {
        const uint8_t *row = grid_row(cells, y);
        for (size_t x = 0; x < width; x++)
            bytes[x] = row[x] ? open : blocked;
        fwrite(bytes, 1, width, file);
        fputs(row_end, file);
    }
}

bool write_grid_png(FILE *file, const void *content, GError **error) {
    const array *cells = content;
    return write_png(file, &(picture){cells->columns, cells->rows, PIXEL_BIT, pack_row, cells},
                     error);
}

bool write_pbm(FILE *file, const void *content, GError **) {
    const array *cells = content;
    const size_t row_bytes = (cells->columns + 7) / 8;
    g_autofree uint8_t *bits = g_malloc(row_bytes + 1);
    fprintf(file, "P4\n%zu %zu\n", cells->columns, cells->rows);
    for (size_t y = 0; y < cells->rows; y++) {
        pack_row(cells, y, bits);
        for (size_t i = 0; i < row_bytes; i++)
            bits[i] ^= 0xFF; /* here 1 is black */
        fwrite(bits, 1, row_bytes, file);
    }
    return true;
}

bool write_pgm(FILE *file, const void *content, GError **) {
    const array *cells = content;
    fprintf(file, "P5\n%zu %zu\n255\n", cells->columns, cells->rows);
    write_byte_rows(file, cells, 255, 0, "");
    return true;
}

bool write_movingai(FILE *file, const void *content, GError **) {
    const array *cells = content;
    fprintf(file, "type octile\nheight %zu\nwidth %zu\nmap\n", cells->rows, cells->columns);
    write_byte_rows(file, cells, '.', '@', "\n");
    return true;
}
