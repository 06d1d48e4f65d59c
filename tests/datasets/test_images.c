/* Which pixels of an image are open. */
#include "support/grids.h"

#define IMAGES SOURCE_FOLDER "/tests/cases/images/"

static const char BLOBS[] = "000000000000/011000000000/011000011110/000000011110/001110011110/"
                            "001110011110/001110000000/000000000000";

static void masks_are_read_or_the_choice_is_named(void **) {
    static const char *const cases[][2] = {{IMAGES "zero-one.png", BLOBS},
                                           {IMAGES "16bit-ids.png", BLOBS},
                                           {IMAGES "blobs.ppm", BLOBS},
                                           {IMAGES "palette.png", "open=nonzero"},
                                           {IMAGES "palette.png|open=nonzero", BLOBS},
                                           {IMAGES "classes-and-255.png", "open=nonzero"},
                                           {IMAGES "classes-and-255.png|open=nonzero", BLOBS},
                                           {IMAGES "white-on-clear.png", "open=opaque"},
                                           {IMAGES "white-on-clear.png|open=opaque", BLOBS},
                                           {IMAGES "black-on-clear.png", "open=opaque"},
                                           {IMAGES "black-on-clear.png|open=opaque", BLOBS}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_reads_as(cases[i][0], nullptr, cases[i][1]);
    assert_reads_as("a.pgm", "P2 4 1 255 1 1 1 1", "1111");
    assert_reads_as("a.pgm", "P2 5 1 65535 0 1 300 40000 0", "01110");
    assert_reads_as("a.pnm", "P3 3 1 255  0 0 0  0 0 255  1 0 0", "011");
    assert_reads_as("a.ppm", "P3 3 1 255  0 0 0  0 0 255  255 255 255", "open=nonzero");
    assert_reads_as("a.pgm", "P2 3 1 255 1 2 3", "with a threshold");
}

static void an_occupancy_map_is_open_where_it_is_free(void **) {
    assert_reads_as("a.pgm", "P2 4 1 255 205 0 254 254", "0011");
    assert_reads_as("a.ppm", "P3 2 1 255 205 205 205 255 255 255", "01");
    assert_reads_as("a.pgm|open=light", nullptr, "1011");
    assert_contains(expect(0, "worldbench solve label a.pgm --json")->out,
                    "\"open_rule\": \"free\"");
    assert_contains(expect(0, "worldbench run --spec label --world a.pgm --kernel auto --threads 1 "
                              "--budget 0.01 --rounds 1 --out r.jsonl")
                        ->out,
                    "open=free");
    g_autoptr(json_t) cases = result_lines("r.jsonl", "case");
    assert_string_equal(json_text_at(json_array_get(cases, 0), "open_rule"), "free");
}

static void a_threshold_is_a_share_or_a_sample(void **) {
    assert_reads_as("a.pgm", "P2 4 1 255 30 99 100 220", "0001");
    assert_reads_as("a.pgm|threshold=100", nullptr, "0011");
    assert_reads_as("a.pgm|open=dark|threshold=0.2", nullptr, "1000");
    assert_reads_as("a.pgm|threshold=256", nullptr, "only 255");
}

/* Noise with every grey, and 200 square patches on black that each have an id. */
static void a_photograph_is_told_from_many_ids(void **) {
    uint64_t seed = 1;
    for (int is_mask = 0; is_mask < 2; is_mask++) {
        g_autoptr(GString) file = g_string_new("P2 80 40 255\n");
        g_autoptr(GString) right = g_string_new(nullptr);
        for (uint32_t i = 0; i < 80 * 40; i++) {
            const uint32_t x = i % 80;
            const uint32_t y = i / 80;
            const uint32_t id = x % 4 && y % 4 ? 1 + x / 4 + y / 4 * 20 : 0;
            const uint32_t grey = is_mask ? id : test_random(&seed) % 256;
            g_string_append_printf(file, "%u\n", grey);
            g_string_append_printf(right, "%s%d", i && !x ? "/" : "", grey >= (is_mask ? 1 : 128));
        }
        assert_reads_as("a.pgm", file->str, right->str);
    }
}

static void an_array_with_channels_is_an_image(void **) {
    write_npy_file("|u1", "False", "(2, 2, 3)", "\0\0\0\xFF\xFF\xFF\xF0\xF0\xF0\0\0\0", 12);
    assert_reads_as("a.npy", nullptr, "01/10");
    expect(0, "worldbench world a.npy --out a.pbm");
    assert_reads_as("a.pbm", nullptr, "01/10");
    write_npy_file("|b1", "True", "(1, 2, 3)", "\0\1\0\1\0\1", 6);
    assert_reads_as("a.npy", nullptr, "01");
    write_npy_file("<f2", "False", "(1, 2, 1)", "\0\x34\0\x3A", 4); /* 0.25 and 0.75 */
    assert_reads_as("a.npy", nullptr, "01");
    write_npy_file("|u1", "False", "(1, 3)", "\0\7\xF0", 3);
    assert_reads_as("a.npy|open=dark", nullptr, "110");
    expect(0, "worldbench world board --set width=3 --set count=5 --out b.npy");
    assert_contains(expect(0, "worldbench check --spec bubbles --world b.npy --kernel auto")->out,
                    "5 of 3x12");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(masks_are_read_or_the_choice_is_named),
        workspace_test(an_occupancy_map_is_open_where_it_is_free),
        workspace_test(a_threshold_is_a_share_or_a_sample),
        workspace_test(a_photograph_is_told_from_many_ids),
        workspace_test(an_array_with_channels_is_an_image),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
