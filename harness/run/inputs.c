#include "run/inputs.h"

#include "run/memory.h"
#include "support/files.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

/* A branch predictor learns a world that is repeated, even one of a million cells. */
constexpr int ROTATED_BYTES = 4 << 20;
constexpr int MOST_ROTATED = 64;
constexpr int ALIGNMENT = 64;

static bool append_bundle(int descriptor, const bundle *b, json_t *entry, const char *part,
                          GError **error) {
    json_t *arrays = json_array();
    json_object_set_new(entry, part, arrays);
    for (const array *a = b->arrays; a < b->arrays + b->count; a++) {
        off_t offset = (lseek(descriptor, 0, SEEK_END) / ALIGNMENT + 1) * ALIGNMENT;
        if (ftruncate(descriptor, offset) != 0 ||
            !write_all(descriptor, a->data, array_bytes(a), offset))
            return fail(error, "cannot share the world with workers: %s", g_strerror(errno));
        json_array_append_new(arrays,
                              json_pack("{sI sI sI sI}", "offset", (json_int_t)offset, "rows",
                                        (json_int_t)a->rows, "columns", (json_int_t)a->columns,
                                        "item_bytes", (json_int_t)a->item_bytes));
    }
    return true;
}

static void hash_bundle(GChecksum *hash, const bundle *b) {
    for (const array *a = b->arrays; a < b->arrays + b->count; a++) {
        g_autofree char *shape =
            g_strdup_printf("%zu,%zu,%zu;", a->rows, a->columns, a->item_bytes);
        g_checksum_update(hash, (const guchar *)shape, -1);
        g_checksum_update(hash, a->data, (gssize)array_bytes(a));
    }
}

static char *thumbnail_of(const world_kind *kind, const bundle *world) {
    char *png = nullptr;
    size_t bytes = 0;
    FILE *file = open_memstream(&png, &bytes);
    bool drawn = kind->write_thumbnail(file, world);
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
    g_auto(bundle) world = {.guard = memory_guard_to_run(group)};
    g_auto(bundle) answer = {};
    if (!world_make(group->source, group->path, params, &world, error) ||
        !spec_prepare(group->spec, group->source, params, &world, error))
        return false;
    if (!group->spec->make_answer(params, &world, &answer, error)) {
        g_prefix_error(error, "%s: ", group->scene);
        return false;
    }
    if (index == 0) {
        made->description = group->source->kind->describe(&world);
        made->open_rule = world.open_rule;
        made->thumbnail = thumbnail_of(group->source->kind, &world);
        made->checked = group->spec->how_checked ? group->spec->how_checked(&answer) : nullptr;
    }
    *world_bytes = bundle_bytes(&world);
    hash_bundle(hash, &world);
    json_t *entry = json_object();
    json_array_append_new(made->layout, entry);
    return append_bundle(made->descriptor, &world, entry, "world", error) &&
           append_bundle(made->descriptor, &answer, entry, "answer", error);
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
    g_free(made->checked);
    g_free(made->description);
    g_free(made);
}

bundle inputs_view(const json_t *entry, const char *part, const char *file) {
    const json_t *arrays = json_object_get(entry, part);
    bundle view = {.count = MIN(json_array_size(arrays), BUNDLE_MAX_ARRAYS)};
    for (size_t i = 0; i < view.count; i++) {
        const json_t *a = json_array_get(arrays, i);
        view.arrays[i] = (array){
            (char *)file + json_integer_at(a, "offset"), (size_t)json_integer_at(a, "rows"),
            (size_t)json_integer_at(a, "columns"), (size_t)json_integer_at(a, "item_bytes")};
    }
    return view;
}
