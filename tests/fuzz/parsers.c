/* libFuzzer's targets, one for each parser. WB_FUZZ names it, and scripts/fuzz runs them. */
#include "plan/suite.h"
#include "results/result_set.h"
#include "specs/common/scene.h"
#include "traces/trace.h"

#include <stdlib.h>

static GBytes *input;

/* The linker sends every read here. Unlike a mapping, a block from malloc shows a read past its
 * end. */
GBytes *read_input(const char *path, GError **error) __asm__("__wrap_file_read");
GBytes *read_input(const char *path, GError **error) {
    return g_bytes_get_size(input) || fail(error, "%s: the file is empty", path)
               ? g_bytes_ref(input)
               : nullptr;
}

static void read_worlds(const char *extension) {
    g_autofree char *path = g_strconcat("input.", extension, nullptr);
    g_autoptr(selection) none = selection_new();
    for (const world_source *const *each = world_sources(); *each; each++) {
        const world_source *source = *each;
        if (!source->read || !has_extension(path, source->name))
            continue;
        g_autoptr(json_t) params = selection_single(none, source->params, nullptr, nullptr);
        g_autoptr(GError) error = nullptr;
        g_auto(bundle) world = {};
        json_object_set_new(params, "layer", json_string(g_bytes_get_size(input) % 4 ? "1" : ""));
        if (source->claims)
            source->claims(path);
        selection_imply(none, source, path, nullptr, params);
        if (world_make(source, path, params, &world, &error) == (error != nullptr))
            abort();
    }
}

static void read_tables(void) {
    g_auto(trace) edits = {};
    g_auto(bundle) rays = {};
    trace_read(&edits, "input.csv", &(array){(uint8_t[64]){}, 8, 8, .item_bytes = 1}, nullptr,
               nullptr);
    g_autoptr(json_t) values = json_pack("{ss}", "rays", "input.csv");
    scene_read_queries(values, "rays", (const char *[]){"x", "y", "z", "dx", "dy", "dz"},
                       g_bytes_get_size(input) % 2 ? 3 : 6, &rays, &(size_t){}, nullptr);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *target = g_getenv("WB_FUZZ");
    input = g_bytes_new(data, size);
    if (g_str_equal(target, "ini")) {
        g_autoptr(suite) loaded = suite_load("input.ini", nullptr);
        (void)loaded;
    } else if (g_str_equal(target, "jsonl")) {
        g_auto(result_set) results = {};
        result_set_read_one(&results, "input.jsonl", nullptr);
    } else if (g_str_equal(target, "tables")) {
        read_tables();
    } else {
        read_worlds(g_str_equal(target, "quake") ? "map" : target);
    }
    g_bytes_unref(input);
    return 0;
}
