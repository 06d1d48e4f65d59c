/* PBM and PGM, plain or raw, through libnetpbm. Either reader takes both. */
#include "grid.h"
#include "readers/luma.h"
#include "support/files.h"
#include "support/lines.h"

#include <netpbm/pgm.h>
#include <setjmp.h>

/* libnetpbm reports through a global hook and then jumps, so readers must take turns. */
static char complaint[256];

static void keep_complaint(const char *message) {
    g_strlcpy(complaint, message, sizeof complaint);
}

static void read_bits(FILE *file, array *cells, int format, uint8_t *packed) {
    uint8_t cells_of_byte[256][8];
    for (unsigned byte = 0; byte < 256; byte++)
        for (unsigned bit = 0; bit < 8; bit++)
            cells_of_byte[byte][bit] = (byte >> (7 - bit) & 1) == PBM_WHITE;
    const size_t width = cells->columns;
    for (size_t y = 0; y < cells->rows; y++) {
        uint8_t *row = grid_row(cells, y);
        pbm_readpbmrow_packed(file, packed, (int)width, format);
        for (size_t i = 0; i < width / 8; i++)
            memcpy(row + 8 * i, cells_of_byte[packed[i]], 8);
        memcpy(row + width / 8 * 8, cells_of_byte[packed[width / 8]], width % 8);
    }
}

static void read_greys(FILE *file, array *cells, int format, gray full_scale, gray *greys) {
    const size_t width = cells->columns;
    for (size_t y = 0; y < cells->rows; y++) {
        uint8_t *row = grid_row(cells, y);
        pgm_readpgmrow(file, greys, (int)width, full_scale, format);
        for (size_t x = 0; x < width; x++)
            row[x] = grey_is_open(greys[x], full_scale);
    }
}

/* May jump away, so the caller owns the row buffer. */
static bool decode(FILE *file, bundle *world, bundle *row_buffer, GError **error) {
    int width;
    int height;
    int format;
    gray full_scale;
    pgm_readpgminit(file, &width, &height, &full_scale, &format);
    array *cells = grid_add(world, (uint64_t)width, (uint64_t)height, error);
    array *row =
        cells ? bundle_add(row_buffer, 1, cells->columns + 1, sizeof(gray), error) : nullptr;
    if (!row)
        return false;
    if (array_bytes(cells) == 0)
        return true;
    memset(row->data, 0, cells->columns / 8 + 1);
    if (PBM_FORMAT_TYPE(format) == PBM_TYPE)
        read_bits(file, cells, format, row->data);
    else
        read_greys(file, cells, format, full_scale, row->data);
    return true;
}

static bool decode_or_catch(FILE *file, bundle *world, bundle *row_buffer, GError **error) {
    jmp_buf escape;
    if (setjmp(escape))
        return fail(error, "not a readable PBM or PGM: %s", g_strchomp(complaint));
    pm_setusererrormsgfn(keep_complaint);
    pm_setjmpbuf(&escape);
    return decode(file, world, row_buffer, error);
}

static bool read_netpbm(const char *path, const json_t *, bundle *world, GError **error) {
    g_autoptr(GBytes) bytes = file_read(path, error);
    if (!bytes)
        return false;
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);
    /* An editor may give a plain file a BOM and no last line end, and libnetpbm takes neither. */
    const size_t bom = bom_length(data, size);
    const bool plain = size > bom + 1 && (data[bom + 1] == '1' || data[bom + 1] == '2');
    g_autoptr(GString) text =
        plain ? g_string_append_c(g_string_new_len(data + bom, (gssize)(size - bom)), '\n')
              : nullptr;
    FILE *file = text ? fmemopen(text->str, text->len, "rb") : fmemopen((void *)data, size, "rb");
    if (!file)
        return fail_errno(error, path);
    g_auto(bundle) row_buffer = {};
    bool read = decode_or_catch(file, world, &row_buffer, error);
    pm_setjmpbuf(nullptr);
    fclose(file);
    if (!read)
        g_prefix_error(error, "%s: ", path);
    return read;
}

const world_source pbm_reader = {".pbm", "a Netpbm bitmap; white is open", &grid_kind,
                                 .read = read_netpbm};
const world_source pgm_reader = {".pgm", "a Netpbm greymap; pixels at least half bright are open",
                                 &grid_kind, .read = read_netpbm};
