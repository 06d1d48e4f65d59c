/* Grids as characters and as fields. */
#include "support/grids.h"

static void grids_as_people_save_them(void **) {
    static const char *const texts[] = {
        ".#.\n#.#",
        "\xEF\xBB\xBF# Level 1\r\n\r\n  101 \r\n010\r\n\r\n",
        "1,0,1\n0,1,0\n",
        "My map,,\n,,\n1,0,1,\n,,,\n\"0\", 1 ,0,\n",
        "sep=;\n1,0;0,0;1,0\n0;1;0\n",
        "a\tb\tc\nTRUE\tfalse\t1\n#\t.\t0\n",
        "1.000e+00 0.000e+00  1.000e+00\n0 1 0\n",
        "0,1,2\n1,0,1\n0,1,0\n",
        ",0,1,2\n0,1,0,1\n1,0,1,0\n",
        "row,5,6,7\n9,1,0,1\n2,0,1,0\n",
        "\"\",\"V1\",\"V2\",\"V3\"\nr7,1,0,1\nr5,0,1,0\n",
        "5,6,7\n1,0,1\n0,1,0\n",
        "# 2 3\n1 0 1\n0 1 0\n",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_reads_as("a.txt", texts[i], "101/010");
        assert_reads_as("a.CSV", texts[i], "101/010");
    }
    assert_reads_as("a.csv", "id,a,b\n1,1,0\n2,0,0\n3,1,1\n", "10/00/11");
    assert_reads_as("a.csv", "1,2,3\n0,7,300\n", "123/07255");
    assert_reads_as("a.csv|header=no", "0,1\n1,0\n", "01/10");
    assert_reads_as("a.csv", "1\n0\n", "1/0");
}

static void a_numbered_first_row_is_settled_by_header(void **) {
    assert_reads_as("a.csv", "0,1,2\n7,0,7\n0,7,0\n", "header=yes or header=no");
    assert_reads_as("a.csv|header=yes", nullptr, "707/070");
    assert_reads_as("a.csv|header=no", nullptr, "012/707/070");
    assert_reads_as("a.csv", "0,1\n1,0\n", "header=yes or header=no");
    assert_reads_as("a.csv|header=yes", "a,b\n0,1\n1,0\n", "01/10");
}

static void in_tileds_export_only_minus_one_is_empty(void **) {
    assert_reads_as("a.csv", "0,0,-1\n-1,-2147483643,5\n", "110/011");
    assert_reads_as("a.csv|open=empty", nullptr, "001/100");
    assert_reads_as("a.csv", "0,-1610612731\n", "11");
    assert_reads_as("a.csv|open=tiles", "3,0\n", "11");
    assert_reads_as("a.csv", "-1,0,100\n", "occupancy grid");
    assert_reads_as(SOURCE_FOLDER "/tests/cases/tiled/infinite-without-chunks.tmx", nullptr,
                    "11/01");
}

static void bad_grids_name_the_line(void **) {
    assert_reads_as("a.txt", "..@.\n....\n", "a.txt:1: column 3 holds '@'");
    assert_reads_as("a.txt", "...\n\n..\n",
                    "a.txt:3: the row has 2 cells, and that on line 1 has 3");
    assert_reads_as("a.csv", "1,x,1\n1,1,1\n", "a.csv:1: column 2 holds 'x'");
    assert_reads_as("a.csv", "about 1,0,1\n1,1,1\n", "a.csv:1: column 1 holds 'about 1'");
    assert_reads_as("a.csv", "1,1,1\n1,,1\n", "a.csv:2: column 2 holds ''");
    assert_reads_as("a.csv", "0.5,0.2\n1,1\n", "a.csv:1: column 1 holds '0.5'");
    assert_reads_as("a.txt", "~~~~\n#..#\n", "a.txt:1: column 1 holds '~'");
    assert_reads_as("a.csv", "X,X,X\n1,0,1\n", "a.csv:1: column 1 holds 'X'");
    assert_reads_as("a.csv", ",1,1\n1,0,1\n", "a.csv:1: column 1 holds ''");
    assert_reads_as("a.csv", "-1,-2,0\n", "column 2 holds '-2'");
    assert_reads_as("a.csv", "0,1,2,3,4,5\n2,2,2,2,2,2\n", "numbering or cells");
    assert_reads_as("a.csv", "x,y\n1,0\n", "a table and not a grid");
    assert_reads_as("a.txt", "Dear reader,\n", "not a grid");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(grids_as_people_save_them),
        workspace_test(a_numbered_first_row_is_settled_by_header),
        workspace_test(in_tileds_export_only_minus_one_is_empty),
        workspace_test(bad_grids_name_the_line),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
