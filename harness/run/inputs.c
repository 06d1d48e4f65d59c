#include "run/inputs.h"

#include "plan/memory.h"
#include "support/files.h"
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

static bool map_board(inputs *made, GError **error) {
    void *board = ftruncate(made->descriptor, (off_t)made->bytes) == 0
                      ? mmap(nullptr, sizeof(turn_board), PROT_READ | PROT_WRITE, MAP_SHARED,
                             made->descriptor, (off_t)made->writable)
                      : MAP_FAILED;
    made->board = board == MAP_FAILED ? nullptr : board;
    return made->board || fail_errno(error, "cannot share the world with workers");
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
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    made->writable = ((size_t)lseek(made->descriptor, 0, SEEK_END) / page + 1) * page;
    made->bytes = made->writable + shared_arrays_place_outputs(made->layout, sizeof(turn_board));
    return map_board(made, error) ? g_steal_pointer(&made) : nullptr;
}

/* Past this, there are too many pages for luck to matter, and too many to hold twice. */
constexpr size_t MOST_MOVED_BYTES = 256 << 20;

bool inputs_move(inputs *made, GError **error) {
    if (made->bytes > MOST_MOVED_BYTES)
        return true;
    g_autoptr(GMappedFile) old = g_mapped_file_new_from_fd(made->descriptor, FALSE, error);
    if (!old)
        return false;
    munmap(g_steal_pointer(&made->board), sizeof(turn_board));
    close(made->descriptor);
    made->descriptor = memfd_create("worldbench-inputs", MFD_CLOEXEC);
    return (write_all(made->descriptor, g_mapped_file_get_contents(old), made->writable, 0) ||
            fail_errno(error, "cannot share the world with workers")) &&
           map_board(made, error);
}

void inputs_free(inputs *made) {
    if (made->board)
        munmap(made->board, sizeof(turn_board));
    close(made->descriptor);
    json_decref(made->layout);
    g_free(made->thumbnail);
    g_free(made->hash);
    g_free(made->description);
    g_free(made);
}
