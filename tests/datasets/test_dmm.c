/* BYOND's maps. */
#include "support/grids.h"

static void classic_and_tgm_agree(void **) {
    write_text("a.dmm", "// A title\r\n\"a\" = (\r\n/turf/open{ // it's\r\n\tpath = "
                        "@\"C:\\\";\r\n\tdesc = {\"one\r\n\"two\" "
                        "}\"}\r\n\t},\r\n/area)\r\n\"b\" = (/turf/closed)\r\n\r\n"
                        "(2,1,1) = {\"\r\nb\r\na\r\n\"}\r\n(1,1,1) = {\"\r\na\r\na\r\n\"}");
    assert_reads_as("a.dmm", nullptr, "10/11");
    assert_reads_as("a.dmm",
                    "\"a\" = (/turf/open)\n\"b\" = (/turf/closed)\n(1,1,1) = {\"\nab\n\"}\n(1,2,1) "
                    "= {\"aa\"}\n",
                    "11/10");
}

static void types_block_with_their_subtypes(void **) {
    assert_reads_as("a.dmm",
                    "\"a\" = (/obj/machinery/door_timer{name = \"a \\\" ), /turf/closed\"; l = "
                    "list('x)')},/turf/open)\n"
                    "\"A\" = (/turf/closed/wall,/area)\n\"d\" = "
                    "(/obj/machinery/door/airlock,/turf/open)\n\"w\" = "
                    "(/obj/machinery/door/poddoor,/obj/structure/window)\n"
                    "(1,1,1) = {\"\nadaAawa\n\"}\n(1,1,2) = {\"\nAa\n\"}\n",
                    "1010101");
    assert_reads_as("a.dmm|z=2", nullptr, "01");
    assert_reads_as("a.dmm|z=3", nullptr, "z runs from 1 to 2");
    assert_reads_as("a.dmm|blocks=/turf/closed/, /obj/structure", nullptr, "1110101");
    assert_reads_as("a.dmm|blocks=wall", nullptr, "not a type");
    assert_contains(
        expect(0, "worldbench solve compartments a.dmm --set trace=doors --set edits=6 --json")
            ->out,
        "[3, 4, 3, 4, 3, 4]");
}

static void spawners_block_and_open_doors_do_not(void **) {
    static const char *const things[][2] = {
        {"/obj/wingrille_spawn/auto", "0"},
        {"/obj/mapping_helper/wingrille_spawn/auto", "0"},
        {"/obj/effect/spawner/window/reinforced", "0"},
        {"/obj/effect/wallframe_spawn", "0"},
        {"/obj/machinery/door/firedoor/heavy", "1"},
        {"/obj/machinery/door/firedoor/border_only/closed", "0"},
        {"/obj/machinery/door/firedoor{density = 1}", "0"},
        {"/obj/machinery/door/firedoor,/obj/machinery/door/airlock", "0"},
        {"/obj/machinery/door/poddoor/shutters/preopen", "1"},
        {"/obj/machinery/door/blast/regular/open", "1"},
        {"/obj/machinery/door/opener", "0"},
        {"/obj/machinery/door/poddoor{id = 2; density=0}", "1"},
        {"/obj/machinery/door/blast{\n\tbegins_closed = FALSE;\n\tdensity = 1\n\t}", "1"},
        {"/obj/window{name = \"; density = 0\"; old_density = 0}", "0"},
        {"/obj/structure/table{density = 1}", "1"}};
    for (size_t i = 0; i < COUNT_OF(things); i++) {
        g_autofree char *map =
            g_strdup_printf("\"a\" = (%s,/turf/open)\n(1,1,1) = {\"a\"}", things[i][0]);
        assert_reads_as("a.dmm", map, things[i][1]);
    }
    assert_reads_as("a.dmm|blocks=usual,/obj/structure/table", nullptr, "0");
}

static void bad_maps_name_the_line(void **) {
    assert_reads_as("a.dmm", "\"a\" = ()\n(1,1,1) = {\"\na\nb\n\"}",
                    "a.dmm:4: the key 'b' is not defined");
    assert_reads_as("a.dmm", "\"a\" = ()\n(1,1,1) = {\"\na\naa\n\"}",
                    "a.dmm:4: the row has 2 letters");
    assert_reads_as("a.dmm", "\"a\" = ()\n(1,1,1) = {\"\na\n",
                    "a.dmm:2: the block is never closed");
    assert_reads_as("a.dmm", "\"a\" = (\n/obj{a = \"b})\n", "a.dmm:2: a quotation mark");
    assert_reads_as("a.dmm", "\"a\" = ()\n\"a\" = ()\n", "a.dmm:2: the key 'a' is defined twice");
    assert_reads_as("a.dmm", "\"a\" = ()\n(1,1,1) = {\"a\"}\n(99999,99999,1) = {\"a\"}",
                    "past the limit");
}

static void real_maps_match_their_table(void **) {
    static const char LISTED[] =
        "/turf/closed,/turf/simulated/wall,/turf/simulated/shuttle/wall,/turf/simulated/asteroid/"
        "wall,"
        "/turf/simulated/mineral,/turf/unsimulated/wall,/turf/unsimulated/shuttle/wall,"
        "/obj/machinery/door,/obj/structure/window,/obj/structure/falsewall,/obj/window,"
        "/obj/window_pod,/obj/effect/spawner/structure/window";
    g_auto(GStrv) rows = shared_rows("dmm_expected.tsv");
    for (char **row = rows; *row; row++) {
        g_auto(GStrv) field = g_strsplit(*row, "\t", -1);
        g_autofree char *expected =
            g_strdup_printf("{\"width\": %s, \"height\": %s, \"open_cells\": %s, \"regions\": %s, "
                            "\"largest\": %s}\n",
                            field[2], field[3], field[4], field[5], field[6]);
        assert_string_equal(
            expect(0, "worldbench solve label '%s/%s' --set z=%s --set blocks=%s --json",
                   SHARED_WORLDS, field[0], field[1], LISTED)
                ->out,
            expected);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(classic_and_tgm_agree),
        workspace_test(types_block_with_their_subtypes),
        workspace_test(spawners_block_and_open_doors_do_not),
        workspace_test(bad_maps_name_the_line),
        workspace_test(real_maps_match_their_table),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
