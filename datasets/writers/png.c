#include "writers/writers.h"

#include <spng.h>

bool write_png(FILE *file, const void *content, GError **error) {
    const picture *p = content;
    if (p->width == 0 || p->height == 0)
        return fail(error, "a PNG needs at least one pixel");
    const bool rgb = p->type == PIXEL_RGB;
    struct spng_ihdr header = {
        .width = (uint32_t)p->width,
        .height = (uint32_t)p->height,
        .bit_depth = p->type == PIXEL_BIT ? 1 : 8,
        .color_type = rgb ? SPNG_COLOR_TYPE_TRUECOLOR : SPNG_COLOR_TYPE_GRAYSCALE,
    };
    const size_t row_bytes = (p->width * (rgb ? 3 : 1) * header.bit_depth + 7) / 8;
    g_autofree uint8_t *pixels = g_malloc(row_bytes);

    spng_ctx *png = spng_ctx_new(SPNG_CTX_ENCODER);
    spng_set_png_file(png, file);
    spng_set_ihdr(png, &header);
    /* Flat colours compress well without filters or a long search. */
    spng_set_option(png, SPNG_FILTER_CHOICE, SPNG_DISABLE_FILTERING);
    spng_set_option(png, SPNG_IMG_COMPRESSION_LEVEL, 2);
    int problem = spng_encode_image(png, nullptr, 0, SPNG_FMT_PNG,
                                    SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE);
    for (size_t y = 0; y < p->height && !problem; y++) {
        p->draw_row(p->subject, y, pixels);
        problem = spng_encode_row(png, pixels, row_bytes);
    }
    spng_ctx_free(png);
    return problem == SPNG_EOI || fail(error, "%s", spng_strerror(problem));
}
