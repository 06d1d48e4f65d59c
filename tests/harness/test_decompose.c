/* The spec `decompose` from outside, its worlds, and its checker. */
#include "module/job.h"
#include "specs/decompose/decompose.h"
#include "support/workspace.h"

static void solve_prints_the_plans_own_points(void **) {
    write_text("p.csv", "The hall\nY;X\n0;0\n0;4\n1;2\n\n4,1;0,30000000000000004\n0;0\n");
    assert_string_equal(
        expect(0, "worldbench solve decompose p.csv --json --out p.png")->out,
        "{\"plans\": 1, \"count\": 2, \"pieces\": [[[0.0, 0.0], [2.0, 1.0], [0.30000000000000004, "
        "4.0999999999999996]], [[2.0, 1.0], [0.0, 0.0], [4.0, 0.0]]]}\n");
}

static void a_saved_batch_is_read_back(void **) {
    expect(0, "mkdir w && worldbench world plans --set count=3 --set outline=star --out w/p.csv");
    g_autofree char *direct = g_strdup(
        expect(0, "worldbench solve decompose plans --set count=3 --set outline=star --json")->out);
    assert_string_equal(expect(0, "worldbench solve decompose w/p.csv --json")->out, direct);
    write_text("w/one.csv", "x,y\n0,0\n1,0\n0,1\n");
    assert_contains(expect(0, "worldbench check --no-edge-cases --spec decompose --world w "
                              "--kernel reference --threads 1")
                        ->out,
                    "2 cases: 2 ok");
}

static void bad_plans_are_refused(void **) {
    write_text("p.csv", "x,y\n0,0\n4,4\n4,0\n\n0,4\n");
    expect_refusal("worldbench solve decompose p.csv",
                   "p.csv:2: the plan crosses or touches itself: edge 1, from (0, 0) on line 2 to "
                   "(4, 4) on line 3, meets edge 3, from (4, 0) on line 4 to (0, 4) on line 6");
    write_text("p.csv", "x,y\n0,0\n1,1\n2,2\n");
    expect_refusal("worldbench solve decompose p.csv", "p.csv:2: the plan has no area");
    expect_refusal("worldbench solve decompose plans --set vertices=132 --kernel optimal",
                   "at most 128 points");
}

/* The peers too, where they are installed. */
static void every_kernel_passes(void **) {
    assert_contains(expect(0, "worldbench check --no-edge-cases --spec decompose --set count=8 "
                              "--set vertices=40 --threads 1 "
                              "--set outline=rooms,cavern,star,comb,spiral --isa avx512")
                        ->out,
                    " 0 failed, 0 skipped");
    expect(0, "worldbench check --no-edge-cases --spec decompose --set count=1 --set "
              "vertices=8,4096 --kernel auto "
              "--set outline=rooms,cavern,star,comb,spiral --threads 1");
}

static bool is_certified(const wb_point2 *points, uint32_t count, const wb_pieces *pieces) {
    g_autoptr(json_t) params = json_object();
    g_autoptr(host_job) h = job_new(&(wb_array_info){}, nullptr, nullptr, params);
    return decompose_certify(&h->job, points, count, pieces);
}

#define PIECES(ends, ...)                                                                          \
    (&(wb_pieces){WB_PLAN_CUT, COUNT_OF(ends), (uint32_t[]){__VA_ARGS__}, ends, {{0}}})

static void the_checker_catches_wrong_answers(void **) {
    static const wb_point2 ell[] = {{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}};
    static const uint32_t one[] = {4};
    static const uint32_t whole[] = {6};
    static const uint32_t two[] = {4, 8};
    static const uint32_t three[] = {4, 8, 12};
    assert_true(is_certified(ell, 6, PIECES(two, 0, 1, 2, 3, 3, 4, 5, 0)));
    assert_false(is_certified(ell, 6, PIECES(one, 0, 1, 2, 3)));
    assert_false(is_certified(ell, 6, PIECES(whole, 0, 1, 2, 3, 4, 5)));
    assert_false(is_certified(ell, 6, PIECES(two, 0, 1, 2, 3, 0, 5, 4, 3)));
    assert_false(is_certified(ell, 6, PIECES(two, 0, 1, 2, 4, 3, 4, 5, 0)));
    assert_false(is_certified(ell, 6, PIECES(two, 0, 1, 2, 3, 3, 4, 6, 0)));
    assert_false(is_certified(ell, 6, PIECES(three, 0, 1, 2, 3, 3, 4, 5, 0, 0, 1, 2, 3)));
    /* The first piece's side runs past a corner of the others. */
    static const uint32_t triangles[] = {3, 6, 9};
    assert_true(is_certified(ell, 6, PIECES(triangles, 0, 1, 5, 1, 2, 3, 3, 4, 5)));
}

/* The library finds the statuses, so no mutant of a kernel gets them wrong. */
static void wrong_statuses_are_caught(void **) {
    static const wb_point2 square[] = {{0, 0}, {4, 0}, {4, 4}, {0, 4}};
    static const wb_point2 bow[] = {{0, 0}, {4, 4}, {4, 0}, {0, 4}};
    const wb_pieces opposite = {WB_PLAN_CROSSING, .crossing = {{0, 1}, {2, 3}}};
    assert_true(is_certified(bow, 4, &opposite));
    assert_false(is_certified(square, 4, &opposite));
    assert_false(
        is_certified(square, 4, &(wb_pieces){WB_PLAN_CROSSING, .crossing = {{0, 1}, {1, 2}}}));
    assert_false(
        is_certified(square, 4, &(wb_pieces){WB_PLAN_CROSSING, .crossing = {{0, 2}, {1, 3}}}));
    assert_false(is_certified(square, 4, &(wb_pieces){.status = WB_PLAN_FLAT}));
    assert_false(is_certified(square, 4, &(wb_pieces){.status = WB_PLAN_INVALID}));
    /* These pieces cover a plan that touches itself. */
    static const wb_point2 pinched[] = {{0, 0}, {4, 0}, {4, 4}, {2, 0}, {0, 4}};
    static const uint32_t two[] = {3, 6};
    assert_false(is_certified(pinched, 5, PIECES(two, 0, 3, 4, 3, 1, 2)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(solve_prints_the_plans_own_points),
        workspace_test(a_saved_batch_is_read_back),
        workspace_test(bad_plans_are_refused),
        workspace_test(every_kernel_passes),
        cmocka_unit_test(the_checker_catches_wrong_answers),
        cmocka_unit_test(wrong_statuses_are_caught),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
