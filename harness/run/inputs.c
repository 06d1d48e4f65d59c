#include "run/inputs.h"

#include "plan/memory.h"
#include "worker/shared_arrays.h"

#include <sys/mman.h>
#include <unistd.h>

/* A branch predictor learns a world that is repeated, even one of a million cells. */
constexpr int ROTATED_BYTES = 4 << 20;
constexpr int MOST_ROTATED = 64;

/* Returns their bytes. */
static size_t hash_inputs(GChecksum *hash, const host_job *h) {
    size_t bytes = 0;
    for (const wb_array_info *info = h->arrays; info->name; info++) {
        const array *a = job_array(h, info);
        if (!(info->flags & WB_INPUT) || info->flags & WB_DERIVED || !a->data)
            continue;
        g_autofree char *shape =
            g_strdup_printf("%zu,%zu,%zu;", a->rows, a->columns, a->item_bytes);
        g_checksum_update(hash, (const guchar *)shape, -1);
        g_checksum_update(hash, a->data, (gssize)array_bytes(a));
        bytes += array_bytes(a);
    }
    return bytes;
}

static char *thumbnail_of(const world_kind *kind, const bundle *world) {
    char *png = nullptr;
    size_t bytes = 0;
    FILE *file = open_memstream(&png, &bytes);
    bool drawn = kind->write_thumbnail && kind->write_thumbnail(file, world);
    fclose(file);
    char *text = drawn ? g_base64_encode((const guchar *)png, bytes) : nullptr;
    free(png);
    return text;
}

static bool add_input(inputs *made, const plan_group *group, size_t index, GChecksum *hash,
                      size_t *world_bytes, GError **error) {
    g_autoptr(json_t) params = json_copy(group->params);
    if (index > 0)
        json_object_set_new(params, "seed",
                            json_integer(json_integer_at(params, "seed") + (json_int_t)index));
    g_autoptr(host_job) h = job_make(&(job_request){group->spec, group->source, group->path, params,
                                                    .guard = memory_guard_to_run(group)},
                                     error);
    if (!h)
        return false;
    if (index == 0) {
        made->description = h->kind->describe(&h->inputs);
        made->open_rule = h->inputs.open_rule;
        made->thumbnail = thumbnail_of(h->kind, &h->inputs);
    }
    *world_bytes = hash_inputs(hash, h);
    return json_array_append_new(made->layout, shared_arrays_store(made->descriptor, h, error)) ==
           0;
}

inputs *inputs_make(const plan_group *group, GError **error) {
    g_autoptr(inputs) made = g_new0(inputs, 1);
    made->layout = json_array();
    made->descriptor = memfd_create("worldbench-inputs", MFD_CLOEXEC);
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA256);
    size_t count = 1;
    for (size_t index = 0; index < count; index++) {
        size_t world_bytes;
        if (!add_input(made, group, index, hash, &world_bytes, error))
            return nullptr;
        if (index == 0 && group->source->seed_matters && !group->spec->one_world)
            count = MIN(MOST_ROTATED, ROTATED_BYTES / MAX(1, world_bytes));
    }
    made->hash = g_strndup(g_checksum_get_string(hash), 16);
    return g_steal_pointer(&made);
}

void inputs_free(inputs *made) {
    close(made->descriptor);
    json_decref(made->layout);
    g_free(made->thumbnail);
    g_free(made->hash);
    g_free(made->description);
    g_free(made);
}
