/* Tiled's maps. */
#include "support/grids.h"

#define MAP(attributes, layers) "<?xml version=\"1.0\"?>\n<map " attributes ">\n" layers "</map>"
#define LAYER(name, data)                                                                          \
    "<layer name=\"" name "\" width=\"3\" height=\"2\"><data" data "</data></layer>\n"
#define CSV(tiles) " encoding=\"csv\">" tiles
#define PACKED(how, text) " encoding=\"base64\" compression=\"" how "\">\r\n " text "\r\n"
#define ONE(data) MAP("", LAYER("a", data))
#define CHUNK(x, y, tiles)                                                                         \
    "<chunk x=\"" x "\" y=\"" y "\" width=\"2\" height=\"2\">" tiles "</chunk>"
#define HEX(axis, index)                                                                           \
    "orientation=\"hexagonal\" staggeraxis=\"" axis "\" staggerindex=\"" index "\""

/* The tiles are 5, a flipped 0, 1, 0, a flipped 2, and 0. */
static void every_encoding_gives_the_same_cells(void **) {
    static const char *const texts[] = {
        "\xEF\xBB\xBF\r\n" ONE(CSV("\r\n5,4026531840,1,\r\n0,2147483650,0\r\n")),
        ONE("><tile gid=\"5\"/><tile/><tile gid=\"1\"/><tile gid=\"0\"/><tile "
            "gid=\"2147483650\"/><tile/>"),
        ONE(PACKED("", "BQAAAAAAAPABAAAAAAAAAAIAAIAAAAAA")),
        ONE(PACKED("zlib", "eJxjZQCDD4wQmoGJgaEBRAMAEyABeQ==")),
        ONE(PACKED("gzip", "H4sIAAAAAAACA2NlAIMPjBCagYmBoQFEAwC9EnHIGAAAAA==")),
        ONE(PACKED("zstd", "KLUv/QRYpQAAaAUA8AEAAgAAgAAAAAACAGDGBbAYAPSm")),
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_reads_as("a.tmx", texts[i], "101/010");
    assert_reads_as("a.tmx|open=empty", nullptr, "010/101");
    assert_reads_as("a.tmj",
                    "\xEF\xBB\xBF{\"layers\": [{\"type\": \"tilelayer\", \"width\": 3, \"height\": "
                    "2, \"data\": [5, 4026531840, 1, 0, 2147483650, 0]}]}",
                    "101/010");
}

static void layers_are_chosen_by_name_or_number(void **) {
    write_text(
        "a.tmx",
        MAP("", LAYER("Sea", CSV("1,0,0,0,0,0")) "<objectgroup name=\"x\"/><group "
                                                 "name=\"g\"><group>" LAYER(
                                                     "A &amp; B",
                                                     CSV("0,1,0,0,0,0")) "</group></"
                                                                         "group>" LAYER("Sea",
                                                                                        CSV("0,"
                                                                                            "0,"
                                                                                            "1,"
                                                                                            "0,"
                                                                                            "0,"
                                                                                            "0"))));
    assert_reads_as("a.tmx", nullptr, "1 'Sea', 2 'A & B', 3 'Sea'");
    assert_reads_as("a.tmx|layer=a & b", nullptr, "010/000");
    assert_reads_as("a.tmx|layer=3", nullptr, "001/000");
    assert_reads_as("a.tmx|layer=Sea", nullptr, "more than one tile layer is named 'Sea'");
    assert_reads_as("a.tmx|layer=4", nullptr, "no tile layer is named '4'");
}

static void an_infinite_map_is_the_box_round_its_chunks(void **) {
    assert_reads_as("a.tmx",
                    MAP("infinite=\"1\"",
                        LAYER("a", CSV(CHUNK("0", "0", "0,1,1,1") CHUNK("-2", "-2", "1,0,0,0")))),
                    "1000/0000/0001/0011");
    assert_reads_as("a.tmx|open=empty", nullptr, "0111/1111/1110/1100");
    assert_reads_as("a.tmx", MAP("infinite=\"1\"", LAYER("a", CSV(""))), "");
}

static void bad_maps_say_where(void **) {
    assert_reads_as("a.tmx", ONE(CSV("1,1")),
                    "a.tmx:3: layer 'a': it has 2 tiles, but its size needs 6");
    assert_reads_as("a.tmx", ONE(CSV("1,1,1,1,1,1,1")), "more than the 6 tiles");
    assert_reads_as("a.tmx", ONE(CSV("1,-1")), "tile 2 is not a whole number");
    assert_reads_as("a.tmx", ONE(PACKED("zlib", "eJxjZQCDD4w=")), "damaged");
    assert_reads_as("a.tmx", ONE(PACKED("lzma", "AAAA")), "not zlib, gzip or zstd");
    assert_reads_as("a.tmx", "<map>\n<layer>\n</map>", "a.tmx:3: not XML");
    assert_reads_as("a.tmx", MAP("", "<layer width=\"99999\" height=\"99999\"/>"),
                    "past the limit");
    assert_reads_as("a.json", "{\n\"layers\": [}", "a.json:2: not JSON");
    expect(0,
           "(echo '<map>'; yes '<group>' | head -n 500) > a.tmx; yes '[' | head -n 9999 > a.tmj");
    assert_reads_as("a.tmx", nullptr, "limit of 100 groups");
    assert_reads_as("a.tmj", nullptr, "limit of 100 groups");
}

static void assert_regions(const char *text, const char *options, int regions) {
    write_text("a.tmx", text);
    g_autofree char *expected = g_strdup_printf("\"regions\": %d,", regions);
    assert_contains(expect(0, "worldbench solve label a.tmx --json %s", options)->out, expected);
}

/* The two tiles touch only if the second row, or the first column, is shifted. */
static void a_hex_map_brings_its_adjacency(void **) {
    assert_regions(MAP(HEX("y", "even"), LAYER("a", CSV("0,1,0,1,0,0"))), "", 2);
    assert_regions(MAP(HEX("x", "even"), LAYER("a", CSV("0,0,1,0,1,0"))), "", 1);
    assert_regions(MAP(HEX("x", "odd"), LAYER("a", CSV("0,0,1,0,1,0"))), "", 2);
    assert_regions(MAP(HEX("y", "even"), LAYER("a", CSV(CHUNK("0", "-3", "0,1,1,0")))), "", 1);
    assert_regions(MAP(HEX("y", "odd"), LAYER("a", CSV("0,1,0,1,0,0"))), "--set connectivity=4", 2);
    assert_regions(MAP(HEX("y", "odd"), LAYER("a", CSV("0,1,0,1,0,0"))), "", 1);
    assert_contains(
        expect(0, "worldbench check --world a.tmx --kernel reference --spec label")->out,
        "connectivity=6");
}

#define DIAMONDS(axis, index, tiles)                                                               \
    MAP("orientation=\"staggered\" staggeraxis=\"" axis "\" staggerindex=\"" index "\"",           \
        LAYER("a", CSV(tiles)))

/* Diamonds in a row share only a corner. */
static void a_staggered_map_is_answered_in_its_own_cells(void **) {
    assert_regions(DIAMONDS("y", "odd", "1,1,1,0,0,0"), "--set connectivity=8", 1);
    assert_regions(DIAMONDS("y", "even", "1,1,1,1,0,0"), "", 3);
    assert_regions(DIAMONDS("x", "odd", "1,0,0,1,0,0"), "", 2);
    assert_regions(DIAMONDS("x", "even", "1,0,0,0,1,0"), "", 1);
    assert_regions(DIAMONDS("y", "odd", "1,1,1,1,0,0"), "--out a.npy", 2);
    assert_reads_as("a.npy", nullptr, "112/100");
    assert_contains(expect(0, "worldbench solve label a.tmx --out a.csv && cat a.csv")->out,
                    "\n2,1,2,0,2,0,2,0\n");
    write_text("t.csv", "op,x,y\nopen,1,1\n");
    assert_contains(expect(0, "worldbench solve compartments a.tmx --set trace=t.csv --json")->out,
                    "{\"width\": 3, \"height\": 2, \"edits\": 1, \"at_first\": 2, \"at_last\": 1,");
    expect(0, "worldbench world a.tmx --out b.npy");
    assert_reads_as("b.npy", nullptr, "111/100");
}

static void real_maps_match_their_table(void **) {
    g_auto(GStrv) rows = shared_rows("tiled_expected.tsv");
    for (char **row = rows; *row; row++) {
        g_auto(GStrv) field = g_strsplit(*row, "\t", -1);
        g_autofree char *expected = g_strdup_printf(
            "{\"width\": %s, \"height\": %s, \"open_cells\": %s,", field[3], field[4], field[5]);
        assert_contains(expect(0, "worldbench solve label '%s/%s' --set 'layer=%s' --json",
                               SHARED_WORLDS, field[0], field[1])
                            ->out,
                        expected);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(every_encoding_gives_the_same_cells),
        workspace_test(layers_are_chosen_by_name_or_number),
        workspace_test(an_infinite_map_is_the_box_round_its_chunks),
        workspace_test(bad_maps_say_where),
        workspace_test(a_hex_map_brings_its_adjacency),
        workspace_test(a_staggered_map_is_answered_in_its_own_cells),
        workspace_test(real_maps_match_their_table),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
