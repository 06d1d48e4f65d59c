/* The `gpu` kernels, on whatever OpenGL there is. */
#include "kernels/portals/soup.h"
#include "kernels/volumes/town.h"
#include "module/catalog.h"
#include "results/record.h"
#include "support/workspace.h"
#include "tours/tour.h"

#include <gmodule.h>

#define PLUGIN BUILD_FOLDER "/lib/worldbench/gpu.so"
#define SMALL                                                                                      \
    " --kernel gpu --spec volumes,portals --world rooms --set count=60 --set columns=64 --set "    \
    "rows=40 --set queries=999 --rounds 1 --budget 0.01"

static const wb_kernel *on_gpu(const char *spec) {
    skip_unless(g_file_test(PLUGIN, G_FILE_TEST_EXISTS), "libepoxy");
    g_autoptr(catalog) kernels = catalog_empty();
    assert_true(catalog_add_plugin(kernels, PLUGIN, nullptr));
    return catalog_find(kernels, spec, "gpu", WB_ISA_BASELINE);
}

static const wb_kernel *opened(const char *spec) {
    const wb_kernel *kernel = on_gpu(spec);
    const char *name;
    skip_unless(kernel->device->open(&name), "OpenGL");
    return kernel;
}

static void lists_of_every_size_resolve_as_the_reference(void **) {
    assert_resolves_soups(opened("portals"), 150);
}

/* Boxes with a slanted side, close together or far apart, so that cells are dense or hashed. */
static void build_boxes(wb_volume_index *index, uint32_t count, uint32_t spread) {
    g_autofree wb_plane *planes = g_new(wb_plane, 6 * (size_t)count + 1);
    g_autofree uint32_t *ends = g_new(uint32_t, count + 1);
    uint64_t seed = count;
    for (uint32_t i = 0; i < 6 * count; i += 2) {
        const wb_point3 normal = {i % 6 == 0, i % 6 == 2 ? 1 : i % 12 == 0 ? 0.25 : 0, i % 6 == 4};
        const double low =
            (double)(test_random(&seed) % 8) - 4 + (i > 3 * count ? i % 7 * spread : 0);
        planes[i] = (wb_plane){wb_times(normal, -1), -low};
        planes[i + 1] = (wb_plane){normal, low + 2};
        ends[i / 6] = i + 2;
    }
    assert_int_equal(wb_volumes_build(index, &(wb_volumes){planes, ends, count}, nullptr), WB_OK);
}

static void two_indexes_grow_and_shrink_side_by_side(void **) {
    constexpr int POINTS = 20000;
    wb_volumes_options options = wb_volumes_default_options();
    const wb_kernel *gpu = opened("volumes");
    wb_volume_index *indexes[3];
    for (int i = 0; i < 3; i++, options.common.descriptor = gpu)
        assert_int_equal(wb_volumes_create(&options, &indexes[i]), WB_OK);
    static float parts[3 * POINTS];
    static uint32_t ids[2][POINTS];
    uint64_t seed = 1;
    const float odd[] = {NAN, INFINITY, -1e30F, -0.0F, -1e-37F};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        parts[i] = i % 97 ? (float)(test_random(&seed) % 48) / 4 - 6 +
                                (i < POINTS ? 0 : (float)(i % 7 * 500))
                          : odd[i % COUNT_OF(odd)];
    static const uint32_t counts[] = {3, 40, 0, 900, 7, 300};
    for (uint32_t i = 0; i < COUNT_OF(counts); i++) {
        build_boxes(indexes[0], counts[i], i % 2 * 500);
        build_boxes(indexes[1], counts[i], i % 2 * 500);
        build_boxes(indexes[2], 5, 0);
        for (int k = 0; k < 2; k++)
            assert_int_equal(wb_volumes_find(indexes[k], (const wb_vec3 *)parts, POINTS, ids[k]),
                             WB_OK);
        assert_memory_equal(ids[0], ids[1], sizeof ids[0]);
    }
    for (int i = 0; i < 3; i++)
        wb_volumes_destroy(indexes[i]);
}

/* With cells this small, the first two boxes go to layers of larger ones. */
static void the_shader_looks_in_every_layer(void **) {
    static const wb_plane planes[] = {BOX(-400, -400, -400, 400, 400, 400),
                                      BOX(0, 0, 0, 30, 30, 30), BOX(1, 1, 1, 2, 2, 2),
                                      BOX(3, 1, 1, 4, 2, 2)};
    wb_volumes_options options = wb_volumes_default_options();
    options.common.descriptor = opened("volumes");
    options.cell_size = 0.5F;
    g_autoptr(wb_volume_index) index = nullptr;
    assert_int_equal(wb_volumes_create(&options, &index), WB_OK);
    assert_int_equal(wb_volumes_build(index, &(wb_volumes){planes, (uint32_t[]){6, 12, 18, 24}, 4},
                                      (int32_t[]){-1, 2, 3, 2}),
                     WB_OK);
    const wb_vec3 points[] = {{-399, 5, 5}, {29, 0, 0}, {1, 1, 1}, {3, 1, 1}, {400, 0, 0}};
    uint32_t ids[COUNT_OF(points)];
    assert_int_equal(wb_volumes_find(index, points, COUNT_OF(points), ids), WB_OK);
    assert_memory_equal(ids, ((uint32_t[]){1, 2, 3, 2, 0}), sizeof ids);
}

static void results_name_the_device_and_split_the_time(void **) {
    const char *name;
    opened("volumes")->device->open(&name);
    assert_true(!strstr(name, "llvmpipe") || strstr(name, "software"));
    expect(0, "worldbench run --out r.jsonl" SMALL);
    g_autoptr(json_t) cases = result_lines("r.jsonl", "case");
    assert_int_equal(json_array_size(cases), 2);
    for (size_t i = 0; i < 2; i++) {
        const json_t *c = json_array_get(cases, i);
        assert_string_equal(json_text_at(c, "device"), name);
        assert_true(record_metric(c, "upload") >= 0 && record_metric(c, "shader") > 0 &&
                    record_metric(c, "readback") >= 0);
    }
    assert_contains(expect(0, "worldbench report r.jsonl --out r.csv && cat r.csv")->out, name);
}

static void a_shader_that_is_cut_short_gives_no_answer(void **) {
    opened("portals");
    expect(0, "worldbench check --spec portals --kernel gpu --set portals=20000 --set columns=16 "
              "--set rows=9 --set frames=1");
}

static void without_opengl_they_are_skipped(void **) {
    on_gpu("volumes");
    assert_contains(expect(0, "__EGL_VENDOR_LIBRARY_DIRS=. worldbench run" SMALL)->out,
                    "skipped gpu: there is no OpenGL");
    expect_refusal("__EGL_VENDOR_LIBRARY_DIRS=. worldbench solve volumes rooms --kernel gpu",
                   "no OpenGL");
}

static void the_device_is_chosen_and_is_part_of_the_machine(void **) {
    const char *name;
    opened("volumes")->device->open(&name);
    assert_contains(expect(0, "worldbench machine --json")->out, name);
    assert_contains(expect(0, "WORLDBENCH_GPU=absent worldbench run" SMALL)->out,
                    "WORLDBENCH_GPU names no device");
    assert_contains(expect(0, "WORLDBENCH_GPU=15 worldbench machine --json")->out, "\"gpu\": null");
    g_autofree char *part = g_ascii_strup(name, 5);
    assert_contains(expect(0, "WORLDBENCH_GPU='%s' worldbench run --out r.jsonl" SMALL, part)->out,
                    "2 ok");
    g_autoptr(json_t) runs = result_lines("r.jsonl", "run");
    assert_string_equal(json_text_at(json_object_get(json_array_get(runs, 0), "machine"), "gpu"),
                        name);
    expect(0, "worldbench run --out r.jsonl --resume" SMALL);
    expect_refusal("WORLDBENCH_GPU=absent worldbench run --out r.jsonl --resume" SMALL, "its gpu");
    expect(0, "sed -i 's/\"device\":\"/&Other /' r.jsonl");
    expect_refusal("worldbench run --out r.jsonl --resume" SMALL, "its gpu is Other");
}

/* libepoxy keeps a pointer to each of OpenGL's functions. */
static void *gl_pointer(const char *name) {
    GModule *module = g_module_open(PLUGIN, G_MODULE_BIND_LOCAL);
    void *pointer = nullptr;
    assert_true(g_module_symbol(module, name, &pointer));
    g_module_close(module);
    return pointer;
}

static void buffers_that_are_read_back_say_so(void **) {
    enum { IDS = 1, TROUBLE, STORAGE_BINDING = 0x90D3, USAGE = 0x8765, DYNAMIC_READ = 0x88E9 };
    wb_volumes_options options = wb_volumes_default_options();
    options.common.descriptor = opened("volumes");
    g_autoptr(wb_volume_index) index = nullptr;
    assert_int_equal(wb_volumes_create(&options, &index), WB_OK);
    build_boxes(index, 3, 0);
    assert_int_equal(wb_volumes_find(index, &(wb_vec3){}, 1, &(uint32_t){}), WB_OK);
    typedef void getter(unsigned, unsigned, int *);
    getter **get_binding = gl_pointer("epoxy_glGetIntegeri_v");
    getter **get_parameter = gl_pointer("epoxy_glGetNamedBufferParameteriv");
    for (unsigned binding = IDS; binding <= TROUBLE; binding++) {
        int buffer = 0;
        int usage = 0;
        (*get_binding)(STORAGE_BINDING, binding, &buffer);
        (*get_parameter)((unsigned)buffer, USAGE, &usage);
        assert_int_equal(usage, DYNAMIC_READ);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_of_every_size_resolve_as_the_reference),
        cmocka_unit_test(two_indexes_grow_and_shrink_side_by_side),
        cmocka_unit_test(the_shader_looks_in_every_layer),
        workspace_test(results_name_the_device_and_split_the_time),
        workspace_test(a_shader_that_is_cut_short_gives_no_answer),
        workspace_test(without_opengl_they_are_skipped),
        workspace_test(the_device_is_chosen_and_is_part_of_the_machine),
        cmocka_unit_test(buffers_that_are_read_back_say_so),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
