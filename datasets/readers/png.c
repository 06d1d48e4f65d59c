/* PNG of any colour type and depth. Samples are taken as stored: alpha, tRNS and gamma are ignored.
 */
#include "grid.h"
#include "readers/luma.h"
#include "support/files.h"

#include <spng.h>
#include <stdlib.h>
#include <string.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(spng_ctx, spng_ctx_free)

typedef struct pixel_format {
    size_t channels, depth;
    /* Where a pixel is at most a byte: the cells that each value of a byte stands for. */
    uint8_t cells_of_byte[256][8];
} pixel_format;

static int describe_pixels(spng_ctx *png, const struct spng_ihdr *header, pixel_format *format) {
    static const size_t channels_by_type[] = {1, 0, 3, 1, 2, 0, 4};
    const bool indexed = header->color_type == SPNG_COLOR_TYPE_INDEXED;
    format->channels = channels_by_type[header->color_type];
    format->depth = header->bit_depth;
    struct spng_plte palette = {};
    int problem = indexed ? spng_get_plte(png, &palette) : 0;
    const unsigned full_scale = (1U << format->depth) - 1;
    for (unsigned byte = 0; byte < 256; byte++) {
        for (size_t i = 0; i < 8 / format->depth; i++) {
            unsigned value = byte >> (8 - (i + 1) * format->depth) & full_scale;
            const struct spng_plte_entry *entry = &palette.entries[value];
            format->cells_of_byte[byte][i] =
                indexed ? colour_is_open(entry->red, entry->green, entry->blue, 255)
                        : grey_is_open(value, full_scale);
        }
    }
    return problem;
}

static uint32_t sample_at(const uint8_t *pixel, size_t channel, size_t depth) {
    return depth == 8 ? pixel[channel] : (uint32_t)pixel[2 * channel] << 8 | pixel[2 * channel + 1];
}

static void threshold_row(const pixel_format *format, const uint8_t *raw, uint8_t *restrict cells,
                          size_t width) {
    const size_t depth = format->depth;
    if (format->channels == 1 && depth <= 8) {
        const size_t per_byte = 8 / depth;
        size_t x = 0;
        for (; x + 8 <= width; x += per_byte)
            memcpy(cells + x, format->cells_of_byte[*raw++], 8);
        for (; x < width; x += per_byte)
            memcpy(cells + x, format->cells_of_byte[*raw++], MIN(per_byte, width - x));
        return;
    }
    const uint32_t full_scale = (1U << depth) - 1;
    const size_t green = format->channels >= 3 ? 1 : 0;
    for (size_t x = 0; x < width; x++, raw += format->channels * depth / 8)
        cells[x] = colour_is_open(sample_at(raw, 0, depth), sample_at(raw, green, depth),
                                  sample_at(raw, 2 * green, depth), full_scale);
}

static bool png_failed(int problem, GError **error) {
    return fail(error, "not a readable PNG: %s",
                problem == SPNG_IO_EOF ? "the file is cut short" : spng_strerror(problem));
}

/* An interlaced image has its rows only at the end; any other is taken a row at a time. */
static bool decode(spng_ctx *png, bundle *world, GError **error) {
    struct spng_ihdr header;
    int problem = spng_get_ihdr(png, &header);
    if (problem)
        return png_failed(problem, error);
    array *cells = grid_add(world, header.width, header.height, error);
    if (!cells)
        return false;
    pixel_format format = {};
    problem = describe_pixels(png, &header, &format);
    if (problem)
        return png_failed(problem, error);

    const bool whole = header.interlace_method != SPNG_INTERLACE_NONE;
    const size_t row_bytes = (cells->columns * format.channels * format.depth + 7) / 8;
    const size_t raw_bytes = whole ? row_bytes * cells->rows : row_bytes;
    g_autofree uint8_t *raw = g_try_malloc0(raw_bytes);
    if (!raw)
        return png_failed(SPNG_EMEM, error);
    problem =
        spng_decode_image(png, raw, raw_bytes, SPNG_FMT_RAW, whole ? 0 : SPNG_DECODE_PROGRESSIVE);
    for (size_t y = 0; y < cells->rows && !problem; y++) {
        if (!whole)
            problem = spng_decode_row(png, raw, row_bytes);
        threshold_row(&format, raw + (whole ? y * row_bytes : 0), grid_row(cells, y),
                      cells->columns);
    }
    return problem == 0 || problem == SPNG_EOI || png_failed(problem, error);
}

static bool read_png(const char *path, const json_t *, bundle *world, GError **error) {
    g_autoptr(GBytes) bytes = file_read(path, error);
    if (!bytes)
        return false;
    g_autoptr(spng_ctx) png = spng_ctx_new(0);
    spng_set_png_buffer(png, g_bytes_get_data(bytes, nullptr), g_bytes_get_size(bytes));
    if (decode(png, world, error))
        return true;
    g_prefix_error(error, "%s: ", path);
    return false;
}

const world_source png_reader = {".png", "a PNG image; pixels at least half bright are open",
                                 &grid_kind, .read = read_png};
