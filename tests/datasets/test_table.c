/* CSV files as people save them. */
#include "support/table.h"
#include "support/workspace.h"

static bool take_row(void *user, table_row *row, GError **error) {
    double x;
    double y;
    if (!table_number(row, 0, &x, error) || !table_number(row, 1, &y, error))
        return false;
    g_string_append_printf(user, "%g %g%s%s|", x, y, row->fields[2] ? " " : "",
                           row->fields[2] ? row->fields[2] : "");
    return true;
}

/* The rows, or the error. */
static void assert_table(const char *text, const char *expected) {
    write_text("t.csv", text);
    g_autoptr(GString) rows = g_string_new(nullptr);
    g_autoptr(GError) error = nullptr;
    table_read("t.csv", &(table_format){{"x", "y", "team"}, 2, .take_row = take_row}, nullptr, rows,
               &error);
    assert_string_equal(error ? error->message : rows->str, expected);
}

static void ordinary_files_give_the_same_rows(void **) {
    static const char *const files[] = {
        "x,y\n1.5,2\n-3,4\n",
        "\xEF\xBB\xBFX,Y\r\n1.5,2\r\n\r\n,\r\n-3,4",
        "x,y\r1.5,2\r-3,4\r",
        "Units, by place\n\nname, y , x\n\"a, \"\"b\"\"\nc\",2,1.5\n,4,-3\n",
        "sep=;\nx;y;\n1,5;2;\n-3;4;\n",
        "\tx\ty\n0\t1.5\t2\n1\t-3\t4\n",
        "x|y\n1.5|2\n# a remark\n-3|4\n",
        "\"x\",\"y\"\n\"1,5\",\"2\"\n\"-3\",\"4\"\n",
        "# x y\n1.5e0   2\n -3  +4\n",
        "# x,y\n1.5,2\n-3,4\n",
        "1.5, 2\n-3, 4\n",
        "1,5;2\n-3;4\n",
        "id,x,y\n# 0,7,7\n#1,1.5,2\n# left, then right\n#2,-3,4\n",
        "#,x,y\n1,1.5,2\n2,-3,4\n",
        "# x and y count from 0\n# x,y\nx,y\n1.5,2\n#7,7\n-3,4\n",
        "# first x, then y\n\n1.5,2\n-3,4\n",
        "# id y x\n7,2,1.5\n8,4,-3\n",
        "Units, 2024\nx,y\n1.5,2\n-3,4\n",
        "# y x\n2 1.5\n4 -3\n",
        ",0,1\n0,1.5,2\n1,-3,4\n",
        "x,y,note\n1.5,2,a 5\" door\n-3,4,\n",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++)
        assert_table(files[i], "1.5 2|-3 4|");
    assert_table("Team,x,y\nred,1,2\n", "1 2 red|");
    assert_table("x,y\n", "");
}

static void errors_name_the_line_and_the_cause(void **) {
    static const char *const cases[][2] = {
        {"a,b\n1,2\n", "t.csv:1: there is no header with the columns x,y"},
        {"0,1.5,2.5\n", "t.csv:1: there is no header with the columns x,y"},
        {"0;1\n2;3\n", "t.csv:1: the first row could be data, or number the columns as pandas "
                       "does; choose with --set header=yes or header=no"},
        {"unit id x y\n7 1 2\n", "t.csv:2: this row has 3 fields, and the header has 4"},
        {"x,y,X\n", "t.csv:1: there are two columns named x"},
        {"x,y\n\n1\n", "t.csv:3: y is missing"},
        {"x,y\n1,5,2,5\n", "t.csv:2: this row has 4 fields, and the header has 2"},
        {"x,y\n#N/A,2\n", "t.csv:2: x is '#N/A', not a finite number"},
        {"x,y\n1,nan\n", "t.csv:2: y is 'nan', not a finite number"},
        {"x;y\n1.234,5;2\n",
         "t.csv:2: x is '1.234,5', not a finite number without thousands marks"},
        {"x;y\n1,5;2\n1.234;2\n",
         "t.csv:3: x is '1.234', but earlier numbers have ',' as their decimal mark"},
        {"x,y\n\"1,234\",2\n", "t.csv:2: x is '1,234', where the comma could mark decimals or "
                               "thousands; save the numbers "
                               "with a decimal point and no thousands marks"},
        {"x,y\n1,2\n\"3,4\n5,6\n", "t.csv:3: a quotation mark is stray, or never closed"},
        {"x,y,note\n1,2,\"Big\" door\n3,4,\"b\"\n",
         "t.csv:2: a quotation mark is stray, or never closed"},
        {"1,2\nx,y\n3,4\n", "t.csv:2: the header comes after a row, on line 1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_table(cases[i][0], cases[i][1]);
}

/* `expected` is part of the summary, or of the refusal. */
static void assert_solves(const char *command, const char *text, const char *expected) {
    g_auto(GStrv) words = g_strsplit(command, " ", 3);
    write_text(words[1], text);
    const outcome *o = shell("worldbench solve %s --json", command);
    assert_contains(o->status == 2 ? o->err : o->out, expected);
}

static void header_settles_a_numbered_row(void **) {
    assert_solves("neighbors a.csv --set header=yes", "0,1\n0,0\n1,0\n5,5\n", "\"units\": 3,");
    assert_solves("neighbors a.csv --set header=no", "0,1\n0,0\n1,0\n5,5\n", "\"units\": 4,");
    assert_solves("neighbors a.tsv --set header=yes", "V1\tV2\n0\t0\n1\t0\n", "\"units\": 2,");
    assert_solves("decompose a.txt", "0 1\n2 2\n8 2\n8 5\n", "header=yes");
    write_text("p.csv", "0,1,2\n1,1,1\n");
    assert_solves("volumes a.txt --set points=p.csv", "x y\n0 0\n4 0\n0 4\n",
                  "p.csv:1: the first row");
    assert_solves("volumes a.txt --set points=p.csv --set header=yes", "x y\n0 0\n4 0\n0 4\n",
                  "\"points\": 1,");
}

static void a_column_that_matters_is_used_or_named(void **) {
    assert_solves("neighbors a.csv", "x,y,Z\n0,0,0\n0,0,5\n", "a.csv:3: the column z");
    assert_solves("neighbors a.csv", "x,y,z\n0,0,2\n0,0,2.0\n", "\"pairs\": 1");
    assert_solves("neighbors a.csv --set ignore=z", "x,y,z\n0,0,0\n0,0,5\n", "\"pairs\": 1");
    assert_solves("volumes a.csv", "x,y,ring\n0,0,0\n9,0,0\n0,9,0\n1,1,1\n",
                  "a.csv:5: the column ring");
    assert_solves("volumes a.csv", "id,x,y\nA,0,0\nA,4,0\nA,4,1\nB,4,5\nB,4,6\nB,0,6\n",
                  "\"volumes\": 2,");
    assert_solves("volumes a.csv", "FID,x,y\n1,0,0\n,4,0\n,4,1\n2,4,5\n,4,6\n,0,6\n",
                  "\"volumes\": 2,");
    assert_solves("volumes a.csv", "id,x,y\n1,0,0\n2,4,0\n3,4,1\n4,0,1\n1,0,0\n",
                  "\"volumes\": 1,");
    assert_solves("volumes a.csv", "id,x,y\n1,0,0\n2,4,0\n3,4,1\n1,4,5\n2,4,6\n3,0,6\n",
                  "a.csv:5: the column id starts again");
    write_text("t.csv", "op,x,y,z\nopen,0,0,1\nopen,1,0,2\n");
    assert_solves("compartments a.txt --set trace=t.csv", "##\n", "t.csv:3: the column z");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(ordinary_files_give_the_same_rows),
        workspace_test(header_settles_a_numbered_row),
        workspace_test(a_column_that_matters_is_used_or_named),
        workspace_test(errors_name_the_line_and_the_cause),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
