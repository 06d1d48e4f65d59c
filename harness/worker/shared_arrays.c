#include "worker/shared_arrays.h"

#include "support/files.h"

#include <unistd.h>

constexpr int ALIGNMENT = 64;

static const char *part_of(const wb_array_info *info) {
    if (info->flags & WB_INPUT)
        return "world";
    return info->flags & WB_ANSWER ? "answer" : "output";
}

json_t *shared_arrays_store(int descriptor, host_job *h, GError **error) {
    g_autoptr(json_t) entry = json_pack("{s[] s[] s[]}", "world", "answer", "output");
    for (const wb_array_info *info = h->arrays; info->name; info++) {
        const array *a = bundle_find(job_bundle_of(h, info), info->name);
        if (!a)
            continue;
        const off_t offset = (lseek(descriptor, 0, SEEK_END) / ALIGNMENT + 1) * ALIGNMENT;
        if (a->data && (ftruncate(descriptor, offset) != 0 ||
                        !write_all(descriptor, a->data, array_bytes(a), offset))) {
            set_error(error, "cannot share the world with workers: %s", g_strerror(errno));
            return nullptr;
        }
        json_array_append_new(json_object_get(entry, part_of(info)),
                              json_pack("{ss sI sI sI sI}", "name", info->name, "offset",
                                        (json_int_t)offset, "rows", (json_int_t)a->rows, "columns",
                                        (json_int_t)a->columns, "item_bytes",
                                        (json_int_t)a->item_bytes));
    }
    return g_steal_pointer(&entry);
}

size_t shared_arrays_place_outputs(const json_t *entries, size_t reserved) {
    size_t end = reserved;
    for (size_t k = 0; k < json_array_size(json_object_get(json_array_get(entries, 0), "output"));
         k++) {
        const size_t offset = (end / ALIGNMENT + 1) * ALIGNMENT;
        for (size_t i = 0; i < json_array_size(entries); i++) {
            json_t *a = json_array_get(json_object_get(json_array_get(entries, i), "output"), k);
            json_object_set_new(a, "offset", json_integer((json_int_t)offset));
            end = MAX(end,
                      offset + (size_t)(json_integer_at(a, "rows") * json_integer_at(a, "columns") *
                                        json_integer_at(a, "item_bytes")));
        }
    }
    return end;
}

static void open_part(const json_t *entry, const char *part, char *file, bundle *b) {
    const json_t *arrays = json_object_get(entry, part);
    for (; b->count < MIN(json_array_size(arrays), BUNDLE_MAX_ARRAYS); b->count++) {
        const json_t *a = json_array_get(arrays, b->count);
        const size_t columns = (size_t)json_integer_at(a, "columns");
        b->arrays[b->count] = (array){file ? file + json_integer_at(a, "offset") : nullptr,
                                      (size_t)json_integer_at(a, "rows"),
                                      columns,
                                      (size_t)json_integer_at(a, "item_bytes"),
                                      columns,
                                      .name = g_intern_string(json_text_at(a, "name"))};
    }
}

host_job *shared_arrays_open(const wb_spec *spec, const json_t *entry, json_t *params, char *file,
                             char *writable) {
    host_job *h = job_new(spec->arrays, nullptr, spec->params, params);
    h->is_borrowed = true;
    open_part(entry, "world", file, &h->inputs);
    open_part(entry, "answer", file, &h->answers);
    open_part(entry, "output", writable, &h->outputs);
    return h;
}
