/* The spec `hull` from outside, Quake maps, and the checker. */
#include "module/job.h"
#include "solids.h"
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
    expect(0, "worldbench check --no-edge-cases --spec hull --world '" SHARED_WORLDS
              "/quake' --threads 1 --isa avx512 "
              "--kernel reference,quickhull,auto");
}

/* The peers too, where they are installed. */
static void every_kernel_passes(void **) {
    assert_contains(
        expect(0, "worldbench check --no-edge-cases --spec hull --set count=9 --set inputs=13 "
                  "--set shape=general,prism,lattice --threads 1 --isa avx512")
            ->out,
        " 0 failed, 0 skipped");
    expect(0, "worldbench check --no-edge-cases --spec hull --set count=0,2 --set inputs=300 --set "
              "given=points "
              "--kernel auto --threads 1");
}

static void exported_solids_raise_no_false_alarm(void **) {
    expect(0, "worldbench check --no-edge-cases --spec hull --set count=32 --set "
              "shape=general,prism,lattice "
              "--set rounding=float32,decimals --set far=0,4000,5000000 --set given=both,points "
              "--kernel auto --threads 1 --isa avx512");
}

/* The library finds the measures and the statuses, so no mutant of a kernel gets them wrong. */
static void wrong_measures_are_caught(void **) {
    g_autoptr(json_t) params = json_object();
    g_autoptr(host_job) h = job_new(&(wb_array_info){}, nullptr, nullptr, params);
    const wb_point3 points[] = {{0, 0, 0}, {6, 0, 0}, {0, 6, 0}, {0, 0, 6}, {1, 1, 1}};
    const hull_input input = {points, nullptr, COUNT_OF(points)};
    const wb_hull_options options = wb_hull_default_options();
    g_autoptr(wb_hull) hull = nullptr;
    const wb_solid *found;
    assert_int_equal(wb_hull_create(&options, &hull), WB_OK);
    assert_int_equal(wb_hull_of_points(hull, &(wb_clouds){points, &input.count, 1}, &found), WB_OK);
    for (int fault = 0; fault < 7; fault++) {
        wb_solid s = *found;
        wb_face faces[4];
        wb_edge edges[6];
        s.faces = memcpy(faces, found->faces, sizeof faces);
        s.edges = memcpy(edges, found->edges, sizeof edges);
        s.volume += fault == 1;
        s.floor_area += fault == 2;
        faces[0].area += fault == 3;
        faces[0].plane.offset += fault == 4;
        edges[0] = edges[fault == 5];
        edges[0].to += fault == 6 ? 1000 : 0;
        assert_int_equal(hull_certify(&h->job, &options, input, &s), fault == 0);
    }
}

static void assert_status(hull_input input, wb_solid_status right) {
    for (wb_solid_status status = WB_SOLID_EMPTY; status <= WB_SOLID_INVALID; status++)
        assert_int_equal(hull_status_fits(input, (hull_tolerance){1e-6, 1e-12}, status),
                         status == right);
}

static void only_the_right_status_fits(void **) {
    static const double tops[] = {1e-3, -1e-3, 0, 1e-8, NAN};
    static const wb_solid_status statuses[] = {WB_SOLID, WB_SOLID_EMPTY, WB_SOLID_FLAT,
                                               WB_SOLID_FLAT, WB_SOLID_INVALID};
    for (size_t i = 0; i < COUNT_OF(tops); i++) {
        const wb_plane planes[] = {{{-1, 0, 0}, 0},
                                   {{0, -1, 0}, 0},
                                   {{1, 1, 0}, 3},
                                   {{0, 0, -1}, 0},
                                   {{0, 0, 1}, tops[i]}};
        const wb_point3 points[] = {{0, 0, 0}, {3, 0, 0}, {0, 3, 0}, {1, 1, tops[i]}};
        assert_status((hull_input){nullptr, planes, 5}, statuses[i]);
        assert_status((hull_input){nullptr, planes, 4}, WB_SOLID_UNBOUNDED);
        assert_status((hull_input){points, nullptr, 4}, tops[i] < 0 ? WB_SOLID : statuses[i]);
        assert_status((hull_input){points, nullptr, 0}, WB_SOLID_EMPTY);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(comments_and_values_hide_no_brush),
        workspace_test(a_doom_3_brush_is_placed_by_its_entity),
        workspace_test(every_format_of_face_gives_the_same_box),
        workspace_test(bad_maps_are_refused_and_bad_brushes_named),
        workspace_test(real_maps_have_their_volumes),
        workspace_test(every_kernel_passes),
        workspace_test(exported_solids_raise_no_false_alarm),
        cmocka_unit_test(wrong_measures_are_caught),
        cmocka_unit_test(only_the_right_status_fits),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
