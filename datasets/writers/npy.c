#include "writers/writers.h"

/* Padded, as NumPy does it, so that the elements start on a multiple of 64 bytes. */
void write_npy_header(FILE *file, const char *type, size_t layers, size_t rows, size_t columns) {
    enum { PREFIX_BYTES = 10, HEADER_BYTES = 128 - PREFIX_BYTES };
    g_autofree char *stack = layers ? g_strdup_printf("%zu, ", layers) : g_strdup("");
    g_autofree char *header =
        g_strdup_printf("{'descr': '%s', 'fortran_order': False, 'shape': (%s%zu, %zu), }", type,
                        stack, rows, columns);
    fprintf(file, "\x93NUMPY%c%c%c%c%-*s\n", 1, 0, HEADER_BYTES, 0, HEADER_BYTES - 1, header);
}

bool write_npy(FILE *file, const void *content, GError **error) {
    (void)error;
    const array *a = content;
    g_autofree char *type =
        g_strdup_printf("%cu%zu", a->item_bytes == 1 ? '|' : '<', a->item_bytes);
    write_npy_header(file, type, 0, a->rows, a->columns);
    fwrite(a->data, 1, array_bytes(a), file);
    return true;
}
