/* A layer's tiles: an array, CSV, or base64 of 32-bit numbers, perhaps compressed. Nothing is
 * unpacked past the layer's size. */
#include "readers/tiled/tiled.h"

#include <string.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

/* The top four bits flip and turn a tile. */
constexpr int TILE_BITS = 0x0FFFFFFF;
constexpr int TILES_AT_ONCE = 1 << 12;

static bool take(patch *p, uint32_t tile, GError **error) {
    if (p->taken++ == p->count)
        return fail(error, "it has more than the %zu tiles of its size", p->count);
    p->row[p->x++] = ((tile & TILE_BITS) != 0) == p->opens_tiles;
    if (p->x == p->width && p->taken < p->count) {
        p->x = 0;
        p->row += p->stride;
    }
    return true;
}

static bool not_a_tile(const patch *p, GError **error) {
    return fail(error, "tile %zu is not a whole number from 0 to %u", p->taken + 1, UINT32_MAX);
}

static bool take_array(const json_t *tiles, patch *p, GError **error) {
    for (size_t i = 0; i < json_array_size(tiles); i++) {
        const double tile = json_number_value(json_array_get(tiles, i));
        if (!json_is_number(json_array_get(tiles, i)) || tile < 0 || tile > UINT32_MAX ||
            tile != (uint32_t)tile)
            return not_a_tile(p, error);
        if (!take(p, (uint32_t)tile, error))
            return false;
    }
    return true;
}

static bool take_csv(const char *at, patch *p, GError **error) {
    for (;; at += *at == ',') {
        while (g_ascii_isspace(*at))
            at++;
        if (!*at)
            return true;
        const char *start = at;
        uint64_t tile = 0;
        while (g_ascii_isdigit(*at) && tile <= UINT32_MAX)
            tile = 10 * tile + (uint64_t)(*at++ - '0');
        if (at == start || tile > UINT32_MAX || (*at && *at != ',' && !g_ascii_isspace(*at)))
            return not_a_tile(p, error);
        if (!take(p, (uint32_t)tile, error))
            return false;
        while (g_ascii_isspace(*at))
            at++;
    }
}

static bool take_bytes(const uint8_t *bytes, size_t size, patch *p, GError **error) {
    for (; size >= 4; size -= 4, bytes += 4) {
        uint32_t tile;
        memcpy(&tile, bytes, sizeof tile);
        if (!take(p, GUINT32_FROM_LE(tile), error))
            return false;
    }
    return size == 0 || fail(error, "its data ends inside a tile");
}

static bool take_deflated(const uint8_t *bytes, size_t size, patch *p, GError **error) {
    constexpr int ZLIB_OR_GZIP = 32;
    uint8_t out[4 * TILES_AT_ONCE];
    z_stream z = {.next_in = bytes, .avail_in = (uInt)size};
    int status = inflateInit2(&z, MAX_WBITS + ZLIB_OR_GZIP);
    bool is_fine = true;
    while (is_fine && status == Z_OK) {
        z.next_out = out;
        z.avail_out = sizeof out;
        status = inflate(&z, Z_NO_FLUSH);
        if (status == Z_STREAM_END || (status == Z_OK && z.avail_out == 0))
            is_fine = take_bytes(out, sizeof out - z.avail_out, p, error);
    }
    is_fine =
        is_fine && (status == Z_STREAM_END || fail(error, "its compressed data is damaged: %s",
                                                   z.msg ? z.msg : "it is cut short"));
    inflateEnd(&z);
    return is_fine;
}

static bool take_zstd(const uint8_t *bytes, size_t size, patch *p, GError **error) {
    uint8_t tiles[4 * TILES_AT_ONCE];
    ZSTD_DCtx *z = ZSTD_createDCtx();
    ZSTD_inBuffer in = {bytes, size, 0};
    bool is_fine = z || fail(error, "out of memory");
    for (size_t left = 1; is_fine && left;) {
        ZSTD_outBuffer out = {tiles, sizeof tiles, 0};
        left = ZSTD_decompressStream(z, &out, &in);
        is_fine = ZSTD_isError(left) || (left && out.pos < out.size)
                      ? fail(error, "its compressed data is damaged: %s",
                             ZSTD_isError(left) ? ZSTD_getErrorName(left) : "it is cut short")
                      : take_bytes(tiles, out.pos, p, error);
    }
    ZSTD_freeDCtx(z);
    return is_fine;
}

static bool take_base64(const char *text, const char *compression, patch *p, GError **error) {
    /* GLib would pass over them. */
    if (text[strspn(text, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "+/= \t\r\n")])
        return fail(error, "its data is not base64");
    size_t size;
    g_autofree uint8_t *bytes = g_base64_decode(text, &size);
    if (same_name(compression, "zlib") || same_name(compression, "gzip"))
        return take_deflated(bytes, size, p, error);
    if (same_name(compression, "zstd"))
        return take_zstd(bytes, size, p, error);
    return *compression
               ? fail(error, "its compression is '%.40s', not zlib, gzip or zstd", compression)
               : take_bytes(bytes, size, p, error);
}

bool tiles_decode(const json_t *layer, const json_t *data, patch *p, GError **error) {
    const char *encoding = json_text_at(layer, "encoding");
    const bool is_base64 = same_name(encoding, "base64");
    if (*encoding && !is_base64 && !same_name(encoding, "csv"))
        return fail(error, "its encoding is '%.40s', not csv or base64", encoding);
    bool is_fine;
    if (!json_is_string(data))
        is_fine = take_array(data, p, error);
    else if (is_base64)
        is_fine =
            take_base64(json_string_value(data), json_text_at(layer, "compression"), p, error);
    else
        is_fine = take_csv(json_string_value(data), p, error);
    return is_fine && (p->taken == p->count ||
                       fail(error, "it has %zu tiles, but its size needs %zu", p->taken, p->count));
}
