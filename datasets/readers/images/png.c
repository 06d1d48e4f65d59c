/* PNG of any colour type and depth. Samples are taken as stored: gamma is ignored. */
#include "readers/images/image.h"
#include "support/files.h"

#include <spng.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(spng_ctx, spng_ctx_free)

/* `colours` has room for a palette, and otherwise gets the transparent colour. */
static int describe_pixels(spng_ctx *png, const struct spng_ihdr *header, colour *colours,
                           pixel_format *format) {
    static const size_t channels_by_type[] = {1, 0, 3, 1, 2, 0, 4};
    *format = (pixel_format){channels_by_type[header->color_type],
                             .full_scale = (1U << header->bit_depth) - 1};
    struct spng_trns clear = {};
    const int without_clear = spng_get_trns(png, &clear);
    if (header->color_type != SPNG_COLOR_TYPE_INDEXED) {
        *colours = format->channels == 1 ? (colour){clear.gray, clear.gray, clear.gray, 0}
                                         : (colour){clear.red, clear.green, clear.blue, 0};
        format->clear = without_clear ? nullptr : colours;
        return without_clear == SPNG_ECHUNKAVAIL ? 0 : without_clear;
    }
    struct spng_plte palette = {};
    const int problem = without_clear && without_clear != SPNG_ECHUNKAVAIL
                            ? without_clear
                            : spng_get_plte(png, &palette);
    for (size_t i = 0; i < 256; i++)
        colours[i] =
            (colour){palette.entries[i].red, palette.entries[i].green, palette.entries[i].blue,
                     i < clear.n_type3_entries ? clear.type3_alpha[i] : 255};
    format->full_scale = 255;
    format->palette = colours;
    return problem;
}

static void take_row(image_reader *r, const uint8_t *restrict raw, size_t count, size_t depth) {
    uint16_t *restrict samples = r->samples;
    if (depth == 1) {
        image_take_bits(r, raw);
        return;
    }
    if (depth == 8)
        for (size_t i = 0; i < count; i++)
            samples[i] = raw[i];
    else if (depth == 16)
        for (size_t i = 0; i < count; i++)
            samples[i] = (uint16_t)(raw[2 * i] << 8 | raw[2 * i + 1]);
    else
        for (size_t i = 0; i < count; i++)
            samples[i] =
                (uint16_t)(raw[i * depth / 8] >> (8 - depth - i * depth % 8) & ((1 << depth) - 1));
    image_take_row(r);
}

static bool png_failed(int problem, GError **error) {
    return fail(error, "not a readable PNG: %s",
                problem == SPNG_IO_EOF ? "the file is cut short" : spng_strerror(problem));
}

/* An interlaced image has its rows only at the end; any other is taken a row at a time. */
static bool decode(spng_ctx *png, const json_t *values, bundle *world, GError **error) {
    struct spng_ihdr header;
    int problem = spng_get_ihdr(png, &header);
    if (problem)
        return png_failed(problem, error);
    if (!grid_is_allowed(header.width, header.height, error))
        return false;
    colour colours[256];
    pixel_format format;
    problem = describe_pixels(png, &header, colours, &format);
    if (problem)
        return png_failed(problem, error);

    const bool whole = header.interlace_method != SPNG_INTERLACE_NONE;
    const size_t samples = header.width * format.channels;
    const size_t row_bytes = (samples * header.bit_depth + 7) / 8;
    const size_t raw_bytes = whole ? row_bytes * header.height : row_bytes;
    g_auto(image_reader) r = {};
    if (!image_begin(&r, values, format, header.width, header.height, world, error) ||
        !bundle_admits(world, (double)raw_bytes, error))
        return false;
    g_autofree uint8_t *raw = g_malloc0(raw_bytes);
    problem =
        spng_decode_image(png, raw, raw_bytes, SPNG_FMT_RAW, whole ? 0 : SPNG_DECODE_PROGRESSIVE);
    for (size_t y = 0; y < header.height && !problem; y++) {
        if (!whole)
            problem = spng_decode_row(png, raw, row_bytes);
        take_row(&r, raw + (whole ? y * row_bytes : 0), samples, header.bit_depth);
    }
    return problem == 0 || problem == SPNG_EOI ? image_finish(&r, error)
                                               : png_failed(problem, error);
}

static bool read_png(const char *path, const json_t *values, bundle *world, GError **error) {
    g_autoptr(GBytes) bytes = file_read(path, error);
    if (!bytes)
        return false;
    g_autoptr(spng_ctx) png = spng_ctx_new(0);
    spng_set_png_buffer(png, g_bytes_get_data(bytes, nullptr), g_bytes_get_size(bytes));
    if (decode(png, values, world, error))
        return true;
    g_prefix_error(error, "%s: ", path);
    return false;
}

const world_source png_reader = {".png", "a PNG image", &grid_kind, image_params, .read = read_png};
