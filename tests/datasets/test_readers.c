#include "grid.h"
#include "support/grids.h"

#include <stdio.h>

#define HEADER "type octile\nheight 2\nwidth 3\nmap\n"

static void maps_as_people_save_them(void **) {
    static const char *const texts[] = {
        HEADER ".@G\nTSW\n",
        HEADER ".OG\nTSW",
        "\xEF\xBB\xBFtype octile\r\nheight 2\r\nwidth 3\r\nmap\r\n.@G\r\nTSW\r\n",
        "type octile\rheight 2\rwidth 3\rmap\r.@G\rTSW\r",
        "My level\n\nTYPE octile\n  Width:\t3 \nHEIGHT = 2\nMap\n\n.@g  \n\ntsw\n\n\n",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_reads_as("a.MAP", texts[i], "101/010");
    assert_reads_as("a.map", "height 0\nwidth 3\nmap\n", "");
}

static void bad_maps_name_the_line(void **) {
    assert_reads_as("a.map", HEADER "...\n..\n",
                    "a.map:6: the row has 2 cells, but the width is 3");
    assert_reads_as("a.map", HEADER "....\n...\n", "a.map:5: the row has 4 cells");
    assert_reads_as("a.map", HEADER "...\r\n.x.\r\n", "a.map:6: column 2 holds 'x'");
    assert_reads_as("a.map", HEADER "...\n", "a.map:5: the file ends after 1 of 2 rows");
    assert_reads_as("a.map", HEADER "...\n...\n...\n", "a.map:7: more rows than the height");
    assert_reads_as("a.map", "height -2\n", "a.map:1: the height must be a whole number");
    assert_reads_as("a.map", "height 2\nmap\n", "a.map:2: no 'width' line");
    assert_reads_as("a.map", "{\n\"classname\" \"worldspawn\"\n}\n", "this is a Quake map");
    assert_reads_as("a.map", "Dear reader,\n", "not a Moving AI map");
    assert_reads_as("a.map", "", "a.map: the file is empty");
    assert_true(g_file_set_contents("a.map", "\xFF\xFEm\0a\0p\0", 8, nullptr));
    assert_reads_as("a.map", nullptr, "save it as UTF-8");
    assert_reads_as("absent.map", nullptr, "absent.map: No such file");
    assert_reads_as("a.bmp", "BM", "must end in one of .map .png");
}

static void netpbm_plain_and_raw(void **) {
    assert_reads_as("a.pbm", "P1\n# made by hand\n3 2\n010\n1 0 1\n", "101/010");
    assert_reads_as("a.pbm", "P4\n9 1\n\x55\xFF", "101010100");
    assert_reads_as("a.pgm", "\xEF\xBB\xBFP2\r\n4 1\r\n10\r\n4 5 6 0", "0110");
    assert_reads_as("a.pgm", "P5 2 1 65535\n\x7F\xFF\x80\x01", "01");
    assert_reads_as("a.pgm", "P5 4 2 255\nabcde", "a.pgm: not a readable PBM");
    assert_reads_as("a.pgm", "hello", "a.pgm: not a readable PBM");
}

static void npy_of_every_type_and_order(void **) {
    static const struct {
        const char *type, *order, *shape, *data;
        size_t bytes;
        const char *expected;
    } cases[] = {
        {"|b1", "False", "(2, 3)", "\1\0\1\0\1\0", 6, "101/010"},
        {"|u1", "True", "(2, 3)", "\7\0\0\x80\1\0", 6, "701/01280"},
        {"<i2", "False", "(1, 3)", "\0\1\0\0\0\x80", 6, "2550255"},
        {">u4", "False", "(1, 2)", "\0\0\0\3\0\0\0\0", 8, "30"},
        {"<f2", "False", "(1, 3)", "\0\x42\0\x80\1\0", 6, "30255"},      /* 3, -0 and the least */
        {"<f4", "False", "(1, 2)", "\0\0\0\x80\0\0\x80\xBF", 8, "0255"}, /* -0 and -1 */
        {">f8", "False", "(2, 1)", "\x80\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x80", 16, "0/255"},
        {"|u1", "False", "(0, 5)", "", 0, ""},
        {"|u1", "False", "(6,)", "\1\0\1\0\1\0", 6, "two dimensions, but the shape is (6,)"},
        {"<c8", "False", "(1, 1)", "\0\0\0\0\0\0\0\0", 8, "elements must be"},
        {"<u4", "False", "(2, 3)", "\1\0\1\0\1\0", 6, "cut short: it has 6 of the array's 24"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_npy_file(cases[i].type, cases[i].order, cases[i].shape, cases[i].data,
                       cases[i].bytes);
        assert_reads_as("a.npy", nullptr, cases[i].expected);
    }
}

static void a_header_past_the_limit_is_refused(void **) {
    const char *refusal = ": 65536x65536 is past the limit of 1073741824 cells";
    assert_reads_as("a.map", "height 65536\nwidth 65536\nmap\n", refusal);
    assert_reads_as("a.pbm", "P4 65536 65536\n", refusal);
    assert_reads_as("a.pgm", "P5 65536 65536 255\n", refusal);
    write_npy_file("|u1", "False", "(65536, 65536)", "", 0);
    assert_reads_as("a.npy", nullptr, refusal);
    static const char png[] =
        "\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\1\0\0\0\1\0\0\x08\0\0\0\0\x49\xEF\x6F\x3F";
    assert_true(g_file_set_contents("a.png", png, sizeof png - 1, nullptr));
    assert_reads_as("a.png", nullptr, refusal);
    assert_reads_as("a.map", "height 4294967296\nwidth 4294967296\nmap\n", "past the limit");
}

static void every_format_gives_back_what_was_saved(void **) {
    static const char *const extensions[] = {"png", "pbm", "pgm", "map"};
    const char *save = "worldbench world noise --set width=67 --set height=5 --out a";
    expect(0, "%s.npy", save);
    g_autofree char *expected = describe_file("a.npy");
    assert_int_equal(strlen(expected), 68 * 5 - 1);
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        expect(0, "%s.%s", save, extensions[i]);
        g_autofree char *path = g_strconcat("a.", extensions[i], nullptr);
        assert_reads_as(path, nullptr, expected);
    }
    expect(0, "head -c 70 a.png > cut.png");
    assert_reads_as("cut.png", nullptr, "cut.png: not a readable PNG: the file is cut short");
}

static void real_worlds_match_their_table(void **) {
    g_auto(GStrv) rows = shared_rows("expected.tsv");
    for (char **row = rows; *row; row++) {
        g_auto(GStrv) field = g_strsplit(*row, "\t", -1);
        const bool is_image = !g_str_has_suffix(field[0], ".map");
        for (int diagonal = 0; diagonal < 2; diagonal++) {
            g_autofree char *expected = g_strdup_printf(
                "{\"width\": %s, \"height\": %s, \"open_cells\": %s, \"regions\": %s, \"largest\": "
                "%s%s}\n",
                field[1], field[2], field[3], field[4 + 2 * diagonal], field[5 + 2 * diagonal],
                is_image ? ", \"open_rule\": \"light\"" : "");
            assert_string_equal(
                expect(0, "worldbench solve label '%s/%s' --set connectivity=%d %s --json",
                       SHARED_WORLDS, field[0], 4 + 4 * diagonal,
                       is_image ? "--set open=light" : "")
                    ->out,
                expected);
        }
    }
}

static void real_images_get_the_rule_that_suits_them(void **) {
    skip_unless(g_file_test(SHARED_WORLDS, G_FILE_TEST_EXISTS), "../shared/worlds");
    static const char *const cases[][2] = {{"camera.png", "light"}, {"cell.png", "light"},
                                           {"coins.png", "light"},  {"SFinGe_Test01.pgm", "light"},
                                           {"rabi.png", "light"},   {"tb3_sandbox.pgm", ": 7903,"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(
            expect(0, "worldbench solve label '%s/images/%s' --json", SHARED_WORLDS, cases[i][0])
                ->out,
            cases[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(maps_as_people_save_them),
        workspace_test(bad_maps_name_the_line),
        workspace_test(netpbm_plain_and_raw),
        workspace_test(npy_of_every_type_and_order),
        workspace_test(a_header_past_the_limit_is_refused),
        workspace_test(every_format_gives_back_what_was_saved),
        workspace_test(real_worlds_match_their_table),
        workspace_test(real_images_get_the_rule_that_suits_them),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
