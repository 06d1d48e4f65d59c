#include "readers/npy_array.h"

#include "support/files.h"

#include <math.h>
#include <string.h>

constexpr int MAGIC_BYTES = 6;
constexpr int LONGEST_HEADER = 1 << 16;

/* The groups of the pattern that follows a key, from 1, or NULL. */
static GStrv match_value(const char *header, const char *key, const char *pattern) {
    g_autofree char *whole = g_strdup_printf("['\"]%s['\"]\\s*:\\s*%s", key, pattern);
    g_autoptr(GRegex) regex = g_regex_new(whole, G_REGEX_RAW, 0, nullptr);
    g_autoptr(GMatchInfo) match = nullptr;
    return g_regex_match(regex, header, 0, &match) ? g_match_info_fetch_all(match) : nullptr;
}

static bool parse_header(const char *header, npy_array *layout, GError **error) {
    g_auto(GStrv) type =
        match_value(header, "descr", "['\"]([<>|=]?)([biuf])([1248]|(?<=f)16)['\"]");
    g_auto(GStrv) order = match_value(header, "fortran_order", "(True|False)");
    g_auto(GStrv) any_shape = match_value(header, "shape", "(\\([\\d\\s,L]*\\))");
    g_auto(GStrv) shape = match_value(
        header, "shape", "\\(\\s*(?:(\\d+)L?\\s*,\\s*)?(\\d+)L?\\s*,\\s*(\\d+)L?[\\s,]*\\)");
    if (!order || !any_shape)
        return fail(error, "the .npy header is damaged");
    if (!type || (type[2][0] == 'f' && g_str_equal(type[3], "1")))
        return fail(error, "the elements must be booleans, or integers or floats");
    if (!shape || (*shape[1] != 0) != layout->is_stacked)
        return fail(error, "the array must have %s dimensions, but the shape is %s",
                    layout->is_stacked ? "three" : "two", any_shape[1]);
    layout->layers = layout->is_stacked ? g_ascii_strtoull(shape[1], nullptr, 10) : 1;
    layout->big_endian = type[1][0] == '>';
    layout->type = type[2][0];
    layout->item_bytes = g_ascii_strtoull(type[3], nullptr, 10);
    layout->by_columns = order[1][0] == 'T';
    layout->rows = g_ascii_strtoull(shape[2], nullptr, 10);
    layout->columns = g_ascii_strtoull(shape[3], nullptr, 10);
    return true;
}

static bool find_layout(GBytes *bytes, npy_array *layout, GError **error) {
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

bool npy_open(npy_array *a, const char *path, bool is_stacked, GError **error) {
    *a = (npy_array){.file = file_read(path, error), .is_stacked = is_stacked};
    if (!a->file)
        return false;
    if (find_layout(a->file, a, error))
        return true;
    g_prefix_error(error, "%s: ", path);
    return false;
}

void npy_clear(npy_array *a) {
    g_clear_pointer(&a->file, g_bytes_unref);
}

bool npy_is_whole(const npy_array *a, const char *path, GError **error) {
    const size_t needed = a->layers * a->rows * a->columns * a->item_bytes;
    return a->bytes_left >= needed ||
           fail(error, "%s: the file is cut short: it has %zu of the array's %zu bytes", path,
                a->bytes_left, needed);
}

static double half_value(uint64_t bits) {
    const int exponent = (int)(bits >> 10 & 31);
    const double fraction = (double)(bits & 1023);
    double size = exponent ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24);
    if (exponent == 31)
        size = fraction > 0 ? NAN : INFINITY;
    return bits >> 15 ? -size : size;
}

static inline double value_of(uint64_t bits, char type, size_t bytes) {
    const unsigned unused = 64 - 8 * (unsigned)bytes;
    const union {
        uint64_t bits;
        double wide;
        float narrow;
    } as = {bits};
    if (type == 'f' && bytes == 2)
        return half_value(bits);
    if (type == 'f')
        return bytes == 8 ? as.wide : as.narrow;
    return type == 'i' ? (double)((int64_t)(bits << unused) >> unused) : (double)bits;
}

/* A constant `bytes` makes each element one load. */
static inline __attribute__((always_inline)) void
read_elements(npy_array a, const uint8_t *from, size_t count, size_t bytes, double *values) {
    const size_t step = a.by_columns ? a.layers * a.rows * bytes : bytes;
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = 0;
        memcpy(&bits, from + i * step, bytes);
        values[i] = value_of(a.big_endian ? GUINT64_SWAP_LE_BE(bits) >> (64 - 8 * bytes) : bits,
                             a.type, bytes);
    }
}

/* As in NumPy, it is whatever this machine has. */
static double long_double_at(const uint8_t *from, bool big_endian) {
    union {
        uint8_t bytes[16];
        long double value;
    } as;
    for (size_t i = 0; i < sizeof as.bytes; i++)
        as.bytes[i] = from[big_endian ? sizeof as.bytes - 1 - i : i];
    return (double)as.value;
}

void npy_read_row(const npy_array *a, size_t y, size_t x, size_t count, double *values) {
    const uint8_t *from =
        a->elements + (a->by_columns ? (x * a->rows + y % a->rows) * a->layers + y / a->rows
                                     : y * a->columns + x) *
                          a->item_bytes;
    if (a->item_bytes == 1)
        read_elements(*a, from, count, 1, values);
    else if (a->item_bytes == 2)
        read_elements(*a, from, count, 2, values);
    else if (a->item_bytes == 4)
        read_elements(*a, from, count, 4, values);
    else if (a->item_bytes == 8)
        read_elements(*a, from, count, 8, values);
    else
        for (size_t i = 0; i < count; i++)
            values[i] =
                long_double_at(from + i * a->item_bytes * (a->by_columns ? a->layers * a->rows : 1),
                               a->big_endian);
}
