/* Modules: how a spec, a generator and a kernel describe themselves to the program `worldbench`,
 * which is called the *host* here. The built-in specs are written against this header too.
 *
 * A spec declares its parameters, its arrays and its timed phases. The host owns the arrays: it
 * allocates, shares, rotates, guards, poisons, hashes and saves them. It calls, in this order:
 *
 *     once for each world     prepare, answer
 *     in each fresh worker    declines, create, then a phase's setup, reset, run and check; destroy
 *
 * The functions below are the host's and not the library's, so only a module can call them.
 * examples/spec is a whole spec in one file. */
#ifndef WORLDBENCH_BENCH_H
#define WORLDBENCH_BENCH_H

#include <worldbench/kernel.h>

WB_BEGIN_API

/* ---- Parameters ---- */

typedef enum wb_param_type : uint32_t {
    WB_PARAM_INTEGER,
    WB_PARAM_REAL,
    WB_PARAM_CHOICE,
    WB_PARAM_TEXT,           /* taken whole, commas and all */
    WB_PARAM_CHOICE_OR_PATH, /* a list of choices, or else one path, taken whole */
} wb_param_type;

/* What `--set name=value` sets. Lists of these end with an entry that has no name. */
typedef struct wb_param {
    const char *name;
    wb_param_type type;
    const char *default_value; /* as a user would type it */
    const char *summary;
    double least, most;         /* of a number without choices */
    const char *const *choices; /* ends with NULL */
    const char *default_from;   /* an earlier parameter whose value is this one's default */
} wb_param;

#define WB_CHOICES(...) ((const char *const[]){__VA_ARGS__, nullptr})

/* ---- Arrays ---- */

typedef enum wb_type : uint32_t {
    WB_RECORD, /* any other type; zero its padding, since it is hashed */
    WB_UNSIGNED,
    WB_SIGNED,
    WB_FLOAT,
} wb_type;

typedef struct wb_array {
    void *data; /* NULL if the array was not made */
    size_t rows, columns, item_bytes;
    size_t stride; /* items from one row to the next; over `columns` only with WB_STRIDED */
    const char *name;
    wb_type type;
} wb_array;

static inline void *wb_row(const wb_array *a, size_t y) {
    return (char *)a->data + y * a->stride * a->item_bytes;
}

/* An array has one of the first three, and any of the rest. */
enum wb_array_flag : uint32_t {
    WB_INPUT = 1 << 0,  /* the world's array of this name, or one that `prepare` makes; read-only */
    WB_ANSWER = 1 << 1, /* the truth, which `answer` makes; read-only */
    WB_OUTPUT = 1 << 2, /* `prepare` or `answer` gives its shape, and a phase writes it */
    WB_STRIDED = 1 << 3, /* edge cases also give it gaps between its rows */
    WB_DERIVED = 1 << 4, /* another form of an input, which is left out of the world's hash */
};

/* A spec keeps its arrays in a struct of wb_array, and declares each member with WB_ARRAY. Lists of
 * these end with an entry that has no name. */
typedef struct wb_array_info {
    const char *name;
    size_t offset, item_bytes;
    wb_type type;
    uint32_t flags;
} wb_array_info;

/* clang-format off */
#define WB_TYPE_OF(item)                                                                           \
    _Generic((item *)nullptr, bool *: WB_UNSIGNED, uint8_t *: WB_UNSIGNED, uint16_t *: WB_UNSIGNED, \
             uint32_t *: WB_UNSIGNED, uint64_t *: WB_UNSIGNED, int8_t *: WB_SIGNED,                \
             int16_t *: WB_SIGNED, int32_t *: WB_SIGNED, int64_t *: WB_SIGNED, float *: WB_FLOAT,  \
             double *: WB_FLOAT, default: WB_RECORD)
#define WB_ARRAY(arrays, member, item, flags)                                                      \
    {#member, offsetof(arrays, member), sizeof(item), WB_TYPE_OF(item), flags}
/* clang-format on */

/* ---- Jobs ---- */

/* What every callback is given: one world, with one set of parameters and one kernel. */
typedef struct wb_job {
    void *arrays; /* the spec's struct of them, for this world */
    /* From `create` on: the spec's `state_bytes`, at first zeros. Worlds that differ but have the
     * same parameters take turns on one state. */
    void *state;
    wb_options options; /* `descriptor` is the kernel; NULL in `prepare` and `answer` */
    wb_context
        *context;    /* scratch memory and threads, for kernels that have no library round them */
    size_t items;    /* in the phase; its `setup` may set both this and `count` */
    size_t count;    /* how many of them a call is to do: all, unless the phase `can_shorten` */
    bool is_solving; /* for `worldbench solve`, which has no answers */
} wb_job;

/* The value of a parameter of the spec or the world. A choice is given as its place in the list,
 * and a path as -1. They look the name up, so keep what a timed call needs in the state. */
double wb_number(const wb_job *job, const char *name);
const char *wb_text(const wb_job *job, const char *name);
int wb_choice(const wb_job *job, const char *name);

/* The next of a series of random numbers that depends on the world's `seed` alone. */
uint64_t wb_random(wb_job *job);

/* Says what is wrong, as printf would, and returns false. A second call puts its text before the
 * first's, to say where. */
[[gnu::format(printf, 2, 3)]] bool wb_fail(wb_job *job, const char *format, ...);

/* The same with the status's text, unless it is WB_OK. */
bool wb_succeeded(wb_job *job, wb_status status);

/* Gives one of the job's arrays a shape, in place of any that it had. An input or an answer is then
 * there to be filled, and is all zeros. Fails if memory would not hold it. */
bool wb_make(wb_job *job, wb_array *made, size_t rows, size_t columns);

/* Fills every output with bytes of WB_POISON, as the host does before each call that it checks. */
#define WB_POISON 0xDB
void wb_poison(wb_job *job);

/* Compares the first `rows` rows, byte for byte. Fails with the first item that differs, as in
 * "cell (2, 1) has label 4, not 3" if the noun is "label". */
bool wb_expect_equal(wb_job *job, const wb_array *found, const wb_array *right, size_t rows,
                     const char *noun);

/* In `measure`: a figure of which less is better. In `solve`: a line of the summary. */
void wb_report(wb_job *job, const char *name, double value, const char *unit);

/* Saves an array of numbers as a .npy, a .csv, or a .png in shades of grey. */
bool wb_save(wb_job *job, const wb_array *saved, const char *path);

/* ---- Specs ---- */

/* A timed step of a spec. `run` and `check` are required. Lists end with one that has no name. */
typedef struct wb_phase {
    const char *name;
    const char *unit; /* of its items, in the plural */
    /* The array that has a row for each item, or else the one that has an element for each. */
    const char *rows_of, *elements_of;
    const char
        *moves; /* the arrays that a call reads or writes, with spaces between; by default all */

    wb_status (*run)(wb_job *job); /* the only one that is timed */
    /* Whether the last run was right. The truth must not come from a kernel, or from their code. */
    bool (*check)(wb_job *job);

    bool (*is_offered)(const wb_kernel *kernel); /* by default every kernel has the phase */
    wb_status (*setup)(wb_job *job); /* before the first run on a world, or after one on another */
    wb_status (*reset)(wb_job *job); /* before every run */
    /* Before a run that is checked: spoils any answer that the state still holds. */
    wb_status (*spoil)(wb_job *job);
    bool can_shorten; /* `run` and `check` heed the job's `count`, so slow kernels can do less */
    /* Does one item of a run, for the metrics `mean`, `p99` and `worst`. */
    wb_status (*step)(wb_job *job, size_t index);
    void (*measure)(wb_job *job); /* reports further metrics of the last run */
} wb_phase;

/* Small, awkward worlds that every kernel must get right. Each is tried with a guard page after its
 * arrays, with one before them, and with them unaligned and strided. Lists end with one that has
 * no name. */
typedef struct wb_edge_case {
    const char *name;      /* such as "ragged rows" */
    const char *generator; /* by default the spec's `default_world` */
    const char *settings;  /* such as "width=1,65 height=3", which makes a world for each value */
    bool (*alter_world)(wb_job *job);  /* before `prepare`; may be NULL */
    bool (*alter_inputs)(wb_job *job); /* after it; may be NULL */
    bool spares_peers; /* it turns on our contract's exact arithmetic, which no peer promises */
} wb_edge_case;

typedef struct wb_spec {
    const char *name;
    const char *summary;
    /* The kinds of world that it takes, with spaces between. The built-in ones, and their arrays:
     *
     *     grid    cells (uint8_t, 0 is blocked); perhaps doors (wb_cell)
     *     boards  cells, with the boards one below another; boards (an empty row for each)
     *     units   positions (two floats a row); teams (uint8_t)
     *     plans   outlines (wb_point2); outline_ends (uint32_t)
     *     solids  planes (wb_plane); plane_ends; perhaps points and point_ends, or portals */
    const char *kinds;
    const char *default_world; /* a generator */
    const wb_param *params;    /* may be NULL */
    const wb_array_info *arrays;
    const wb_phase *phases;
    const wb_edge_case *edge_cases;

    /* Makes further inputs, such as queries, and gives the outputs their shapes. */
    bool (*prepare)(wb_job *job);

    /* The rest may be NULL or 0. */
    bool (*answer)(wb_job *job); /* makes the answers, with a plain oracle */
    /* Why this kernel is not tried here, such as "it does not support wrap", or NULL. */
    const char *(*declines)(wb_job *job);
    size_t state_bytes;
    /* Makes the kernel's object from the parameters alone. Memory counts as the kernel's from here.
     * `destroy` is called even if this fails. */
    wb_status (*create)(wb_job *job);
    void (*destroy)(wb_job *job);
    /* After `create`: solves, reports, and saves unless `path` is NULL. By default the host runs
     * the first phase, and saves the first output. */
    bool (*solve)(wb_job *job, const char *path);

    const char *one_in_solve; /* a count that `solve` takes as 1 unless it is given */
    bool one_world;           /* its work is varied enough without the worlds of further seeds */
    double output_factor; /* the least bytes of output for each of the world, to refuse a vast one
                             early */
} wb_spec;

/* ---- Generators and plug-ins ---- */

/* The same parameters must give the same world everywhere. One named `seed` lets the host take
 * turns among several worlds, so that a branch predictor cannot learn one. */
typedef struct wb_generator {
    const char *name;
    const char *summary;
    const char *kind; /* a built-in one, or any other word */
    const wb_param *params;
    const wb_array_info *arrays; /* all WB_INPUT */
    bool (*generate)(wb_job *job);
} wb_generator;

/* A plug-in defines `worldbench_module`, or if it has only kernels it may define kernel.h's
 * `worldbench_plugin`. Each list ends with NULL, or is NULL. */
typedef struct wb_module {
    uint32_t abi; /* WB_PLUGIN_ABI; first in every version */
    const wb_spec *const *specs;
    const wb_generator *const *generators;
    const wb_kernel *const *kernels;
} wb_module;

extern const wb_module worldbench_module;

WB_END_API

#endif
