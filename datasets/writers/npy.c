#include "writers/writers.h"

/* Padded, as NumPy does it, so that the elements start on a multiple of 64 bytes. */
static void write_header(FILE *file, const char *type, const char *shape) {
    constexpr int PREFIX_BYTES = 10;
    constexpr int HEADER_BYTES = 128 - PREFIX_BYTES;
    g_autofree char *header =
        g_strdup_printf("{'descr': '%s', 'fortran_order': False, 'shape': (%s), }", type, shape);
    fprintf(file, "\x93NUMPY%c%c%c%c%-*s\n", 1, 0, HEADER_BYTES, 0, HEADER_BYTES - 1, header);
}

void write_npy_header(FILE *file, const char *type, size_t layers, size_t rows, size_t columns) {
    g_autofree char *stack = layers ? g_strdup_printf("%zu, ", layers) : g_strdup("");
    g_autofree char *shape = g_strdup_printf("%s%zu, %zu", stack, rows, columns);
    write_header(file, type, shape);
}

static bool write_numbers(FILE *file, const array *a, bool is_list) {
    g_autofree char *type =
        g_strdup_printf("%c%c%zu", a->item_bytes == 1 ? '|' : '<', "uuif"[a->type], a->item_bytes);
    g_autofree char *length = g_strdup_printf("%zu,", a->rows);
    if (is_list)
        write_header(file, type, length);
    else
        write_npy_header(file, type, 0, a->rows, a->columns);
    fwrite(a->data, 1, array_bytes(a), file);
    return true;
}

bool write_npy(FILE *file, const void *content, GError **) {
    return write_numbers(file, content, false);
}

bool write_npy_list(FILE *file, const void *content, GError **) {
    return write_numbers(file, content, true);
}
