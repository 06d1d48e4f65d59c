/* NumPy's .npy, versions 1 to 3: a magic string, a header that is a Python dictionary, and the
 * elements. Any two-dimensional array of booleans, integers or floats is a grid. */
#include "grid.h"
#include "support/files.h"

#include <string.h>

enum { MAGIC_BYTES = 6, LONGEST_HEADER = 1 << 16 };

typedef struct npy_layout {
    const uint8_t *elements;
    size_t bytes_left;
    guint64 rows, columns;
    size_t item_bytes;
    bool is_float, big_endian, by_columns;
} npy_layout;

/* The groups of the pattern that follows a key, from 1, or NULL. */
static GStrv match_value(const char *header, const char *key, const char *pattern) {
    g_autofree char *whole = g_strdup_printf("['\"]%s['\"]\\s*:\\s*%s", key, pattern);
    g_autoptr(GRegex) regex = g_regex_new(whole, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, header, 0, &match) ? g_match_info_fetch_all(match) : NULL;
}

static bool parse_header(const char *header, npy_layout *layout, GError **error) {
    g_auto(GStrv) type = match_value(header, "descr", "['\"]([<>|=]?)([biuf])([1248])['\"]");
    g_auto(GStrv) order = match_value(header, "fortran_order", "(True|False)");
    g_auto(GStrv) any_shape = match_value(header, "shape", "(\\([\\d\\s,L]*\\))");
    g_auto(GStrv) shape =
        match_value(header, "shape", "\\(\\s*(\\d+)L?\\s*,\\s*(\\d+)L?[\\s,]*\\)");
    if (!order || !any_shape)
        return fail(error, "the .npy header is damaged");
    if (!type)
        return fail(error, "the elements must be booleans, or integers or floats of 1 to 8 bytes");
    if (!shape)
        return fail(error, "a grid has two dimensions, but the shape is %s", any_shape[1]);
    layout->big_endian = type[1][0] == '>';
    layout->is_float = type[2][0] == 'f';
    layout->item_bytes = (size_t)(type[3][0] - '0');
    layout->by_columns = order[1][0] == 'T';
    layout->rows = g_ascii_strtoull(shape[1], NULL, 10);
    layout->columns = g_ascii_strtoull(shape[2], NULL, 10);
    return true;
}

static bool find_layout(GBytes *bytes, npy_layout *layout, GError **error) {
    size_t size;
    const uint8_t *data = g_bytes_get_data(bytes, &size);
    if (size < MAGIC_BYTES + 6 || memcmp(data, "\x93NUMPY", MAGIC_BYTES) != 0)
        return fail(error, "not a NumPy .npy file");
    const unsigned version = data[MAGIC_BYTES];
    if (version < 1 || version > 3)
        return fail(error, ".npy version %u is not known", version);
    const size_t start = MAGIC_BYTES + (version == 1 ? 4 : 6);
    size_t length = 0;
    for (size_t i = start; i > MAGIC_BYTES + 2; i--)
        length = length << 8 | data[i - 1];
    if (length > LONGEST_HEADER || start + length > size)
        return fail(error, "the .npy header is damaged");
    layout->elements = data + start + length;
    layout->bytes_left = size - start - length;
    g_autofree char *header = g_strndup((const char *)data + start, length);
    return parse_header(header, layout, error);
}

/* A constant `item_bytes` makes each element one load. */
static inline void threshold(const uint8_t *from, size_t step, size_t item_bytes,
                             uint64_t value_bits, uint8_t *restrict cells, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint64_t element = 0;
        memcpy(&element, from + i * step * item_bytes, item_bytes);
        cells[i] = (element & value_bits) != 0;
    }
}

static void threshold_all(const npy_layout *layout, array *cells) {
    /* Zero has no bit set in any type, but for the sign of a float. */
    uint64_t bits = UINT64_MAX;
    if (layout->is_float)
        bits ^= UINT64_C(0x80) << (layout->big_endian ? 0 : 8 * (layout->item_bytes - 1));
    /* Transposing a few columns at a time keeps their cache lines. */
    const size_t block = layout->by_columns ? 64 : cells->columns;
    const size_t step = layout->by_columns ? cells->rows : 1;
    const size_t row_step = layout->by_columns ? 1 : cells->columns;
    for (size_t x = 0; x < cells->columns; x += block) {
        const size_t count = MIN(block, cells->columns - x);
        for (size_t y = 0; y < cells->rows; y++) {
            const uint8_t *from = layout->elements + (y * row_step + x * step) * layout->item_bytes;
            uint8_t *to = grid_row(cells, y) + x;
            if (layout->item_bytes == 1 && step == 1 && !layout->is_float)
                threshold(from, 1, 1, UINT64_MAX, to, count);
            else if (layout->item_bytes == 1)
                threshold(from, step, 1, bits, to, count);
            else if (layout->item_bytes == 2)
                threshold(from, step, 2, bits, to, count);
            else if (layout->item_bytes == 4)
                threshold(from, step, 4, bits, to, count);
            else
                threshold(from, step, 8, bits, to, count);
        }
    }
}

static bool decode(GBytes *bytes, bundle *world, GError **error) {
    npy_layout layout = {0};
    if (!find_layout(bytes, &layout, error))
        return false;
    array *cells = grid_add(world, layout.columns, layout.rows, error);
    if (!cells)
        return false;
    size_t needed = array_bytes(cells) * layout.item_bytes;
    if (layout.bytes_left < needed)
        return fail(error, "the file is cut short: it has %zu of the array's %zu bytes",
                    layout.bytes_left, needed);
    threshold_all(&layout, cells);
    return true;
}

static bool read_npy(const char *path, const json_t *params, bundle *world, GError **error) {
    (void)params;
    g_autoptr(GBytes) bytes = file_read(path, error);
    if (!bytes)
        return false;
    if (decode(bytes, world, error))
        return true;
    g_prefix_error(error, "%s: ", path);
    return false;
}

const world_source npy_reader = {".npy", "a 2-D NumPy array; elements other than 0 are open",
                                 &grid_kind, .read = read_npy};
