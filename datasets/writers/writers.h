/* Those that take a `content` are each a file_writer, for file_write. */
#ifndef DATASETS_WRITERS_WRITERS_H
#define DATASETS_WRITERS_WRITERS_H

#include "bundle.h"
#include "support/files.h"

/* The content is an array of numbers, which are unsigned if it has no type. A list has one column,
 * and one dimension. */
bool write_npy(FILE *file, const void *content, GError **error);
bool write_npy_list(FILE *file, const void *content, GError **error);

/* `type` is such as "<f4". With 0 layers there are two dimensions. */
void write_npy_header(FILE *file, const char *type, size_t layers, size_t rows, size_t columns);

/* The content is the array of a grid. Open cells are white, or `.` in a map. */
bool write_grid_png(FILE *file, const void *content, GError **error);
bool write_pbm(FILE *file, const void *content, GError **error);
bool write_pgm(FILE *file, const void *content, GError **error);
bool write_movingai(FILE *file, const void *content, GError **error);

/* The content is an array of labels of 4 or 8 bytes. Each gets a colour, and 0 is black. */
bool write_labels_png(FILE *file, const void *content, GError **error);
void label_colour(uint32_t label, uint8_t *rgb);

/* The whole grid and, if that loses its cells, a close-up of the middle beside it. */
bool write_grid_thumbnail(FILE *file, const bundle *world);

typedef enum pixel_type {
    PIXEL_BIT, /* eight to a byte, from the most significant bit; 1 is white */
    PIXEL_GREY,
    PIXEL_RGB,
} pixel_type;

/* What a drawing is scaled to fit, in pixels, unless that would lose its detail. */
constexpr int PICTURE_SIDE = 2048;

/* An image that is drawn a row at a time. */
typedef struct picture {
    size_t width, height;
    pixel_type type;
    void (*draw_row)(const void *subject, size_t y, uint8_t *pixels);
    const void *subject;
} picture;

/* The content is a picture. */
bool write_png(FILE *file, const void *content, GError **error);

#endif
