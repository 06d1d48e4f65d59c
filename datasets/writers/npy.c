#include "writers/writers.h"

bool write_npy(FILE *file, const void *content, GError **error) {
    (void)error;
    const array *a = content;
    /* Padded, as NumPy does it, so that the elements start on a multiple of 64 bytes. */
    enum { PREFIX_BYTES = 10, HEADER_BYTES = 128 - PREFIX_BYTES };
    g_autofree char *header =
        g_strdup_printf("{'descr': '%cu%zu', 'fortran_order': False, 'shape': (%zu, %zu), }",
                        a->item_bytes == 1 ? '|' : '<', a->item_bytes, a->rows, a->columns);
    fprintf(file, "\x93NUMPY%c%c%c%c%-*s\n", 1, 0, HEADER_BYTES, 0, HEADER_BYTES - 1, header);
    fwrite(a->data, 1, array_bytes(a), file);
    return true;
}
