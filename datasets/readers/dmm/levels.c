/* One level of a BYOND map as a grid, north up. A block is (x,y,z) = {" and rows of keys up to "},
 * where x and y are of its lower left tile. */
#include "grid.h"
#include "readers/dmm/dmm.h"
#include "support/files.h"

#include <string.h>

static const param params[] = {
    {"z", WB_PARAM_INTEGER, "1", "the level", 1, .most = WB_MAX_CELLS},
    {"blocks", WB_PARAM_TEXT, "usual",
     .summary = "the types that block a tile, with their subtypes; usual stands for walls, windows "
                "and shut doors"},
    {0},
};

typedef struct block {
    uint64_t x, y, z, width, height;
    line_reader first_row;
} block;

static bool read_corner(line_reader *lines, block *b, GError **error) {
    const char *at = lines->text;
    const char *end = at + lines->length;
    uint64_t *const places[] = {&b->x, &b->y, &b->z};
    size_t filled = 0;
    for (const char *wanted = "(0,0,0)={\""; *wanted; wanted++) {
        while (at < end && g_ascii_isspace(*at))
            at++;
        const char *start = at;
        while (*wanted == '0' && at < end && g_ascii_isdigit(*at) && at - start < 12)
            *places[filled] = 10 * *places[filled] + (uint64_t)(*at++ - '0');
        filled += *wanted == '0';
        at += *wanted != '0' && at < end && *at == *wanted;
        if (at == start)
            return fail_at_line(lines, error, "expected a key, or a block such as (1,1,1) = {\"");
    }
    lines->length = (size_t)(end - at);
    lines->text = at;
    return true;
}

/* Returns the letters in the line, which may also close the block. */
static size_t row_length(const line_reader *lines) {
    const bool closes =
        lines->length >= 2 && memcmp(lines->text + lines->length - 2, "\"}", 2) == 0;
    return lines->length - (closes ? 2 : 0);
}

static bool measure_block(line_reader *lines, size_t key_length, block *b, GError **error) {
    const line_reader start = *lines;
    for (;;) {
        const size_t length = row_length(lines);
        if (length && b->height++ == 0) {
            b->first_row = *lines;
            b->width = length / key_length;
        }
        if (length && length != b->width * key_length)
            return fail_at_line(lines, error,
                                "the row has %zu letters, not %" G_GUINT64_FORMAT " keys of %zu",
                                length, MAX(b->width, 1), key_length);
        if (length < lines->length)
            return true;
        if (!lines_next(lines))
            return fail_at_line(&start, error, "the block is never closed with \"}");
    }
}

static bool find_blocks(line_reader *lines, const dictionary *d, uint64_t z, GArray *blocks,
                        GError **error) {
    uint64_t lowest = UINT64_MAX;
    uint64_t highest = 0;
    while (lines_next(lines)) {
        block b = {};
        if (*lines->text == '/')
            continue;
        if (!read_corner(lines, &b, error) || !measure_block(lines, d->key_length, &b, error))
            return false;
        if (b.z == z && b.height)
            g_array_append_val(blocks, b);
        lowest = MIN(lowest, b.z);
        highest = MAX(highest, b.z);
    }
    return blocks->len ||
           fail(error,
                "%s: level %" G_GUINT64_FORMAT " has no tiles; z runs from %" G_GUINT64_FORMAT
                " to %" G_GUINT64_FORMAT,
                lines->path, z, MIN(lowest, highest), highest);
}

static bool paint_block(const block *b, const dictionary *d, uint8_t *row, size_t stride,
                        GError **error) {
    line_reader lines = b->first_row;
    for (size_t y = 0; y < b->height; y++) {
        for (size_t x = 0; x < b->width; x++) {
            const char *key = lines.text + x * d->key_length;
            if (!(row[y * stride + x] = d->tiles[key_number(d, key)]))
                return fail_at_line(&lines, error, "the key '%.*s' is not defined",
                                    (int)d->key_length, key);
        }
        lines_next(&lines);
    }
    return true;
}

/* A tile that no block covers is blocked. */
static bool paint(const char *path, const GArray *blocks, const dictionary *d, bundle *world,
                  GError **error) {
    const block *first = &g_array_index(blocks, block, 0);
    uint64_t left = UINT64_MAX;
    uint64_t bottom = UINT64_MAX;
    uint64_t right = 0;
    uint64_t top = 0;
    for (const block *b = first; b < first + blocks->len; b++) {
        left = MIN(left, b->x);
        bottom = MIN(bottom, b->y);
        right = MAX(right, b->x + b->width);
        top = MAX(top, b->y + b->height);
    }
    const array *cells = grid_add(world, right - left, top - bottom, error);
    if (!cells) {
        g_prefix_error(error, "%s: ", path);
        return false;
    }
    uint8_t *tiles = memset(cells->data, 0, array_bytes(cells));
    for (const block *b = first; b < first + blocks->len; b++)
        if (!paint_block(b, d, grid_row(cells, top - b->y - b->height) + (b->x - left),
                         cells->columns, error))
            return false;
    g_autoptr(GArray) doors = g_array_new(FALSE, FALSE, sizeof(wb_cell));
    for (size_t i = 0, count = array_bytes(cells); i < count; tiles[i++] &= TILE_OPEN)
        if (tiles[i] & TILE_DOOR)
            g_array_append_vals(
                doors, &(wb_cell){(uint32_t)(i % cells->columns), (uint32_t)(i / cells->columns)},
                1);
    return bundle_add_copy(world, doors, error);
}

static bool read_map(const char *path, const json_t *values, bundle *world, GError **error) {
    blockers b;
    g_autoptr(GBytes) bytes = blockers_parse(json_text_at(values, "blocks"), &b, error)
                                  ? file_read(path, error)
                                  : nullptr;
    g_autoptr(GArray) blocks = g_array_new(FALSE, FALSE, sizeof(block));
    line_reader lines;
    dictionary d = {};
    const bool is_read =
        bytes && lines_open(&lines, path, bytes, error) && dictionary_read(&lines, &b, &d, error) &&
        find_blocks(&lines, &d, (uint64_t)json_integer_at(values, "z"), blocks, error) &&
        paint(path, blocks, &d, world, error);
    g_free(d.tiles);
    g_strfreev(b.types);
    return is_read;
}

const world_source dmm_reader = {".dmm", "a level of a BYOND map, classic or TGM", &grid_kind,
                                 params, .read = read_map};
