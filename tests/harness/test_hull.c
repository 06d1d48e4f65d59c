/* The spec `hull` from outside, Quake maps, and the checker. */
#include "specs/hull/hull.h"
#include "support/workspace.h"

/* A box of 2 x 3 x 4, with this after the points of each face. */
static char *brush_with(const char *texture) {
    static const char *const faces[] = {
        "( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 )", "( 2 0 0 ) ( 2 0 1 ) ( 2 1 0 )",
        "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 )", "(0 3 0)(1 3 0)(0 3.0 1)",
        "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 )", "( 0 0 4e0 )\t( 0 .5 4 ) ( 1 0 4 )"};
    GString *text = g_string_new("{\n");
    for (size_t i = 0; i < COUNT_OF(faces); i++)
        g_string_append_printf(text, "%s %s\r\n", faces[i], texture);
    return g_string_free(g_string_append(text, "}\n"), FALSE);
}

static void comments_and_values_hide_no_brush(void **) {
    static const char *const lines[] = {"/* { a\n } */",
                                        "# a { comment",
                                        "\"a\" /* b */ \"c\"",
                                        "\"a\" \"one\nsay \\\"two\\\"\nthree\"",
                                        "\"a\" \"b\\\\\" \"c\" \"}\"",
                                        "\"script\" \"if (a)\n{\n( b )\n}\n\"",
                                        "\"a\" \"5\\\"\nof rain\""};
    g_autofree char *brush = brush_with("#water 0 0 0 1 1 /* ( */ # }");
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        g_autofree char *map = g_strdup_printf("{\n%s\n%s}\n", lines[i], brush);
        write_text("a.map", map);
        assert_contains(expect(0, "worldbench solve hull a.map --json")->out,
                        "\"faces\": 6, \"volume\": 24.0,");
    }
    assert_contains(
        expect(0, "worldbench solve hull '" SOURCE_FOLDER "/tests/cases/brushes/pair-in-brush.map'")
            ->out,
        "262144");
    write_text("a.map", "{\n/* open\n}\n");
    expect_refusal("worldbench solve hull a.map", "a.map:2: a comment is never closed");
    write_text("a.map", "{\n\"a\" \"open\n}\n{\n\"b\" \"c\"\n}\n");
    expect_refusal("worldbench solve hull a.map", "a.map:2: a quotation mark is never closed");
}

/* The box is 4 x 3 x 2. Its entity turns it a quarter, and moves it. */
static void a_doom_3_brush_is_placed_by_its_entity(void **) {
    expect(0, "sed 's/\"worldspawn\"/\"func_static\"\\n\"origin\" \"100 0 0\"\\n\"rotation\" \"0 1 "
              "0 -1 0 0 0 0 1\"/' '" SOURCE_FOLDER "/tests/cases/brushes/doom3-box.map' > a.map");
    assert_contains(expect(0, "worldbench solve hull a.map --json")->out, "\"volume\": 24.0,");
    write_text("points.csv", "x,y,z\n97.5,3.5,1\n");
    assert_contains(expect(0, "worldbench solve volumes a.map --set points=points.csv --json")->out,
                    "\"inside\": 1");
}

static void every_format_of_face_gives_the_same_box(void **) {
    static const char *const textures[] = {
        "wall 0 0 0 1 1",          "{fence [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1",
        "e1u1/a 0 0 0 1 1 0 4 9",  "*lava 0 0 0 1 1 // ( a comment }",
        "(odd 0 0 0 1 1",          "\"my wall (old)\" 0 0 0 1 1 (0 0 0)(1 1 1)(2 2 2) none",
        "((1 0 0) (0 1 0)) floor", "( ( 1 0 0 ) ( 0 1 0 ) ) base/floor 0 0 0"};
    for (size_t i = 0; i < COUNT_OF(textures); i++) {
        g_autofree char *brush = brush_with(textures[i]);
        g_autofree char *map = g_strdup_printf(
            "\xEF\xBB\xBF// entity 0\n{\n\"message\" \"a {\nb \\\"b\\\" // c\"\n\"wad\" \"c:\\\"\n"
            "{\npatchDef2\n{\nbase/arch\n( 3 3 0 0 0 )\n(\n( ( 1 2 3 0 0 ) )\n)\n}\n}\n%s%s%s}\n",
            i >= 6 ? "{\nbrushDef\n" : "", brush, i >= 6 ? "}\n" : "");
        write_text("a.map", map);
        assert_string_equal(expect(0, "worldbench solve hull a.map --json --out a.obj")->out,
                            "{\"solids\": 1, \"planes\": 6, \"corners\": 8, \"faces\": 6, "
                            "\"volume\": 24.0, \"floor_area\": 6.0}\n");
    }
    g_autofree char *mesh = read_text("a.obj");
    assert_contains(mesh, "o solid_1\nv 0 0 0\nv 2 0 0\n");
    assert_contains(mesh, "v 2 3 4\nf 1 5 7 3\n");
    expect_refusal("worldbench solve label a.map", "a Quake map");
}

static void bad_maps_are_refused_and_bad_brushes_named(void **) {
    write_text("a.map", "{\n\"a\" \"b\n{\n}\n\"c\"\n}\n");
    expect_refusal("worldbench solve hull a.map", "a.map:2: a quotation mark is never closed");
    write_text("a.map", "{\n{\n( 0 0 0 ) ( 1 0 nan ) ( 2 0 0 ) t 0 0 0 1 1\n}\n}\n");
    expect_refusal("worldbench solve hull a.map", "a.map:3: a face starts with three points");
    write_text("a.map", "{\n{\n( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) t 0 0 0 1 1\n");
    expect_refusal("worldbench solve hull a.map", "a.map:3: the file ends inside braces");
    write_text("a.map", "{ { ( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) t 0 0 0 1 1 } }");
    assert_contains(expect(0, "worldbench solve hull a.map --json")->out, "\"unbounded\": [1]");
}

static void real_maps_have_their_volumes(void **) {
    skip_unless(g_file_test(SHARED_WORLDS "/quake_expected.tsv", G_FILE_TEST_EXISTS),
                SHARED_WORLDS);
    g_autofree char *table = read_text(SHARED_WORLDS "/quake_expected.tsv");
    g_auto(GStrv) rows = g_strsplit(g_strstrip(table), "\n", -1);
    assert_true(g_strv_length(rows) > 1);
    for (char **row = rows + 1; *row; row++) {
        g_auto(GStrv) fields = g_strsplit(*row, "\t", -1);
        g_autoptr(json_t) summary = json_loads(
            expect(0, "worldbench solve hull '" SHARED_WORLDS "/%s' --json", fields[0])->out, 0,
            nullptr);
        assert_int_equal(json_integer_at(summary, "solids"),
                         g_ascii_strtoll(fields[1], nullptr, 10));
        assert_int_equal(json_integer_at(summary, "planes"),
                         g_ascii_strtoll(fields[2], nullptr, 10));
        assert_true(fabs(json_number_at(summary, "volume") - g_ascii_strtod(fields[3], nullptr)) <
                    0.1);
    }
    expect(0, "worldbench check --spec hull --world '" SHARED_WORLDS
              "/quake' --threads 1 --isa avx512 "
              "--kernel reference,quickhull,auto");
}

/* The peers too, where they are installed. */
static void every_kernel_passes(void **) {
    assert_contains(expect(0, "worldbench check --spec hull --set count=9 --set inputs=13 "
                              "--set shape=general,prism,lattice --threads 1 --isa avx512")
                        ->out,
                    " 0 failed, 0 skipped");
    expect(0, "worldbench check --spec hull --set count=0,2 --set inputs=300 --set given=points "
              "--kernel auto --threads 1");
}

static void the_checker_catches_wrong_answers(void **) {
    wb_point3 points[] = {{0, 0, 0}, {6, 0, 0}, {0, 6, 0}, {0, 0, 6}, {1, 1, 1}};
    const solid_input input = {points, nullptr, 5};
    g_autoptr(wb_hull) hull = nullptr;
    const wb_solid *found;
    assert_int_equal(wb_hull_create(nullptr, &hull), WB_OK);
    assert_int_equal(wb_hull_of_points(hull, &(wb_clouds){points, &input.count, 1}, &found), WB_OK);
    const expected_solid right = {WB_SOLID, 4, 4, true, true, 36, 18};
    assert_true(hull_check(input, found, &right, 1e-5, nullptr));
    for (int fault = 0; fault < 6; fault++) {
        wb_solid s = *found;
        uint32_t loops[12];
        s.loops = memcpy(loops, found->loops, sizeof loops);
        s.status = fault == 0 ? WB_SOLID_FLAT : s.status;
        s.volume += fault == 1;
        s.floor_area += fault == 2;
        s.face_count -= fault == 3;
        loops[0] = loops[fault == 4];
        points[4].x = fault == 5 ? 5 : 1;
        assert_false(hull_check(input, &s, &right, 1e-5, nullptr));
    }
    assert_false(hull_check((solid_input){nullptr, &(wb_plane){{1, 0, 0}, 5}, 1}, found, &right,
                            1e-5, nullptr));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(comments_and_values_hide_no_brush),
        workspace_test(a_doom_3_brush_is_placed_by_its_entity),
        workspace_test(every_format_of_face_gives_the_same_box),
        workspace_test(bad_maps_are_refused_and_bad_brushes_named),
        workspace_test(real_maps_have_their_volumes),
        workspace_test(every_kernel_passes),
        cmocka_unit_test(the_checker_catches_wrong_answers),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
