/* PBM, PGM and PPM, plain or raw, through libnetpbm. Each reader takes all three. */
#include "readers/images/image.h"
#include "support/files.h"
#include "support/lines.h"

#include <netpbm/pnm.h>
#include <setjmp.h>

/* libnetpbm reports through a global hook and then jumps, so readers must take turns. */
static char complaint[256];

static void keep_complaint(const char *message) {
    g_strlcpy(complaint, message, sizeof complaint);
}

/* What must outlive a jump. */
typedef struct decoder {
    FILE *file;
    image_reader image;
    void *row;
} decoder;

static void read_row(decoder *d, int width, xelval full_scale, int format) {
    uint16_t *samples = d->image.samples;
    if (PNM_FORMAT_TYPE(format) == PBM_TYPE) {
        uint8_t *packed = d->row;
        pbm_readpbmrow_packed(d->file, packed, width, format);
        /* In a PBM, 1 is black. */
        for (int i = 0; i < pbm_packed_bytes(width); i++)
            packed[i] ^= 0xFF;
        image_take_bits(&d->image, packed);
        return;
    }
    if (PNM_FORMAT_TYPE(format) == PGM_TYPE) {
        gray *greys = d->row;
        pgm_readpgmrow(d->file, greys, width, full_scale, format);
        for (int x = 0; x < width; x++)
            samples[x] = (uint16_t)MIN(greys[x], full_scale);
    } else {
        pixel *pixels = d->row;
        ppm_readppmrow(d->file, pixels, width, full_scale, format);
        for (const pixel *p = pixels; p < pixels + width; p++) {
            *samples++ = (uint16_t)MIN(p->r, full_scale);
            *samples++ = (uint16_t)MIN(p->g, full_scale);
            *samples++ = (uint16_t)MIN(p->b, full_scale);
        }
    }
    image_take_row(&d->image);
}

static bool decode(decoder *d, const json_t *values, bundle *world, GError **error) {
    int width;
    int height;
    int format;
    xelval full_scale;
    pnm_readpnminit(d->file, &width, &height, &full_scale, &format);
    const pixel_format pixels = {PNM_FORMAT_TYPE(format) == PPM_TYPE ? 3 : 1,
                                 .full_scale =
                                     PNM_FORMAT_TYPE(format) == PBM_TYPE ? 1 : full_scale};
    if (!image_begin(&d->image, values, pixels, (uint64_t)width, (uint64_t)height, world, error))
        return false;
    d->row = g_malloc0_n((size_t)width + 1, pixels.channels * sizeof(xelval));
    for (int y = 0; y < height && width > 0; y++)
        read_row(d, width, full_scale, format);
    return image_finish(&d->image, error);
}

static bool decode_or_catch(decoder *d, const json_t *values, bundle *world, GError **error) {
    jmp_buf escape;
    if (setjmp(escape))
        return fail(error, "not a readable PBM, PGM or PPM: %s", g_strchomp(complaint));
    pm_setusererrormsgfn(keep_complaint);
    pm_setjmpbuf(&escape);
    return decode(d, values, world, error);
}

static bool read_netpbm(const char *path, const json_t *values, bundle *world, GError **error) {
    g_autoptr(GBytes) bytes = file_read(path, error);
    if (!bytes)
        return false;
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);
    /* An editor may give a plain file a BOM and no last line end, and libnetpbm takes neither. */
    const size_t bom = bom_length(data, size);
    const bool plain = size > bom + 1 && data[bom + 1] >= '1' && data[bom + 1] <= '3';
    g_autoptr(GString) text =
        plain ? g_string_append_c(g_string_new_len(data + bom, (gssize)(size - bom)), '\n')
              : nullptr;
    FILE *file = text ? fmemopen(text->str, text->len, "rb") : fmemopen((void *)data, size, "rb");
    if (!file)
        return fail_errno(error, path);
    decoder d = {.file = file};
    const bool read = decode_or_catch(&d, values, world, error);
    image_clear(&d.image);
    g_free(d.row);
    pm_setjmpbuf(nullptr);
    fclose(file);
    if (!read)
        g_prefix_error(error, "%s: ", path);
    return read;
}

const world_source pbm_reader = {".pbm", "a Netpbm bitmap", &grid_kind, image_params,
                                 .read = read_netpbm};
const world_source pgm_reader = {".pgm", "a Netpbm greymap", &grid_kind, image_params,
                                 .read = read_netpbm};
const world_source ppm_reader = {".ppm", "a Netpbm image in colour", &grid_kind, image_params,
                                 .read = read_netpbm};
const world_source pnm_reader = {".pnm", "any of those three", &grid_kind, image_params,
                                 .read = read_netpbm};
