/* A spec with a kind of world of its own, a generator of that, and one of grids. */
#include <worldbench/bench.h>

typedef struct lists {
    wb_array values, right_sums, sums;
} lists;

static bool make_values(wb_job *job) {
    lists *l = job->arrays;
    if (!wb_make(job, &l->values, (size_t)wb_number(job, "length"), 1))
        return false;
    for (size_t i = 0; i < l->values.rows; i++)
        ((float *)l->values.data)[i] = (float)i - (float)(wb_random(job) % 2 * (i > 3));
    return true;
}

static bool prepare(wb_job *job) {
    lists *l = job->arrays;
    return wb_make(job, &l->sums, l->values.rows, 1);
}

static void add_up(const wb_job *job, const wb_array *sums, size_t most) {
    const lists *l = job->arrays;
    float sum = 0;
    for (size_t i = 0; i < l->values.rows && i < most; i++)
        ((float *)sums->data)[i] = sum +=
            (float)wb_number(job, "sign") * ((const float *)l->values.data)[i];
}

static bool answer(wb_job *job) {
    lists *l = job->arrays;
    if (!wb_make(job, &l->right_sums, l->values.rows, 1))
        return false;
    add_up(job, &l->right_sums, SIZE_MAX);
    return true;
}

/* A kernel's table is just the most values that it adds. */
static wb_status run(wb_job *job) {
    add_up(job, &((const lists *)job->arrays)->sums,
           *(const size_t *)job->options.descriptor->functions);
    return WB_OK;
}

static bool check(wb_job *job) {
    const lists *l = job->arrays;
    return wb_expect_equal(job, &l->sums, &l->right_sums, l->sums.rows, "sum");
}

static void measure(wb_job *job) {
    wb_report(job, "additions", (double)job->count, "a call");
}

static bool make_dot(wb_job *job) {
    wb_array *cells = job->arrays;
    if (!wb_make(job, cells, 3, 5))
        return false;
    *(uint8_t *)wb_row(cells, 1) = 1;
    return true;
}

static const wb_array_info values[] = {WB_ARRAY(lists, values, float, WB_INPUT), {0}};
static const wb_generator ramp = {
    "ramp",
    "rising values",
    "list",
    (const wb_param[]){{"length", WB_PARAM_INTEGER, "4", "values", .most = 1000},
                       {"seed", WB_PARAM_INTEGER, "1", "picks one", .most = 1e9},
                       {0}},
    values,
    make_values};
static const wb_generator dot = {
    "dot",
    "one open cell",
    "grid",
    nullptr,
    (const wb_array_info[]){{"cells", 0, 1, WB_UNSIGNED, WB_INPUT}, {0}},
    make_dot};

static const wb_spec sums = {
    "sums",
    "running sums",
    "list",
    "ramp",
    (const wb_param[]){{"sign", WB_PARAM_INTEGER, "1", "of each value", -1, .most = 1}, {0}},
    (const wb_array_info[]){WB_ARRAY(lists, values, float, WB_INPUT),
                            WB_ARRAY(lists, right_sums, float, WB_ANSWER),
                            WB_ARRAY(lists, sums, float, WB_OUTPUT),
                            {0}},
    (const wb_phase[]){
        {"add", "values", .rows_of = "values", .run = run, check, .measure = measure}, {0}},
    (const wb_edge_case[]){{"long", .settings = "length=0,200"}, {0}},
    prepare,
    .answer = answer};

static const wb_kernel short_one = {"sums", "short", "stops at 100",
                                    .functions = &(const size_t){100}};
static const wb_kernel whole = {"sums", "whole", "adds all",
                                .functions = &(const size_t){SIZE_MAX}};

const wb_module worldbench_module = {WB_PLUGIN_ABI, (const wb_spec *const[]){&sums, nullptr},
                                     (const wb_generator *const[]){&ramp, &dot, nullptr},
                                     (const wb_kernel *const[]){&short_one, &whole, nullptr}};
