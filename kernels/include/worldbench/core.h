/* What every spec of libworldbench shares: statuses, options and grids.
 *
 * The library never prints, exits, pins threads or keeps global state. One object serves one
 * caller at a time; different objects can be used from different threads at once.
 *
 * A buffer that a call writes must share no byte with another buffer of that call. Otherwise the
 * status is WB_INVALID_ARGUMENT, and no buffer is written. What lies between rows is no part of a
 * buffer, so the rows of two may take turns. */
#ifndef WORLDBENCH_CORE_H
#define WORLDBENCH_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* What lies between these two has C linkage, and is all that the shared library exports. */
#ifdef __cplusplus
#define WB_BEGIN_API _Pragma("GCC visibility push(default)") extern "C" {
#define WB_END_API                                                                                 \
    }                                                                                              \
    _Pragma("GCC visibility pop")
#else
#define WB_BEGIN_API _Pragma("GCC visibility push(default)")
#define WB_END_API _Pragma("GCC visibility pop")
#endif

WB_BEGIN_API

/* The version of these headers. */
#define WB_VERSION_MAJOR 0
#define WB_VERSION_MINOR 2
#define WB_VERSION_PATCH 0
#define WB_VERSION "0.2.0"

/* The version of the library that is linked, in the form of WB_VERSION. */
const char *wb_version(void);

/* The compiler warns of any call whose status is ignored. */
enum [[nodiscard]] wb_status : uint32_t;

typedef enum wb_status : uint32_t {
    WB_OK = 0,
    WB_INVALID_ARGUMENT, /* a null pointer, a short stride, an overlap, a value out of range */
    WB_TOO_LARGE,        /* more than WB_MAX_CELLS */
    WB_OUT_OF_MEMORY,    /* the object stays usable */
    WB_UNKNOWN_KERNEL,
    WB_UNSUPPORTED,   /* the kernel lacks this mode, or the CPU lacks its instruction set */
    WB_CANNOT_WRAP,   /* a hex grid wraps only across an even number of shifted rows or columns */
    WB_KERNEL_FAILED, /* a peer's own library reported an error */
    WB_OUT_OF_RANGE,  /* a cell outside the grid, or an amount that cannot be held */
    WB_NOT_FOUND,     /* nothing has this id */
    WB_NO_ROOM,       /* the caller's buffer is too small for the answer */
    WB_DAMAGED,       /* saved bytes are cut short, changed or of another kind */
    WB_NOT_FINITE,    /* a coordinate is NaN or infinite, or a length is NaN or negative */
    WB_UNBOUNDED,     /* a volume is not closed on all sides */
} wb_status;

/* A short English phrase, valid for ever. */
const char *wb_status_text(wb_status status);

/* Instruction sets, as caps: a higher level allows every lower one that the CPU has. */
typedef enum wb_isa : uint32_t {
    WB_ISA_BASELINE = 0,
    WB_ISA_NEON,
    WB_ISA_AVX2,   /* AVX2, FMA, BMI1, BMI2, POPCNT: Haswell, Zen */
    WB_ISA_AVX512, /* also AVX-512 F, BW, CD, DQ, VL, VBMI, VBMI2, VPOPCNTDQ: Ice Lake, Zen 4 */
} wb_isa;

#define WB_ISA_COUNT 4

const char *wb_isa_name(wb_isa isa);
bool wb_isa_from_name(const char *name, wb_isa *isa);

/* Whether this CPU and operating system run the level. */
bool wb_isa_available(wb_isa isa);

/* The best available level, capped by the environment variable WORLDBENCH_ISA if it names one. */
wb_isa wb_isa_default(void);

/* Both functions are called only on the thread that called the library. Blocks need no more
 * alignment than malloc gives. `allocate` returns NULL on failure. */
typedef struct wb_allocator {
    void *(*allocate)(void *user, size_t bytes);
    void (*release)(void *user, void *block, size_t bytes);
    void *user;
} wb_allocator;

/* An engine's own threads. It must call task(argument, index) once for each index below `count`, in
 * any order or at once, and return when all have. No task waits for another, or starts more. */
typedef struct wb_jobs {
    void (*parallel_for)(void *user, size_t count, void (*task)(void *, size_t), void *argument);
    void *user;
} wb_jobs;

#define WB_MAX_THREADS 1024

typedef struct wb_kernel wb_kernel;

/* The options of every spec. None of them changes an answer. */
typedef struct wb_options {
    const char *kernel;          /* a built-in kernel's name; default "auto" */
    const wb_kernel *descriptor; /* if set, this very kernel, such as a plug-in's; default NULL */
    wb_isa isa;                  /* the cap; default wb_isa_default() */
    int threads;                 /* 1 to WB_MAX_THREADS; default 1 */
    wb_allocator allocator;      /* default malloc and free */
    wb_jobs jobs; /* by default OpenMP or, in a build without it, the calling thread */
} wb_options;

wb_options wb_default_options(void);

/* The most cells in a grid, and so the longest side: 32768 x 32768. */
#define WB_MAX_CELLS (UINT32_C(1) << 30)

typedef enum wb_cell_format : uint32_t {
    WB_CELL_BYTES = 0, /* one byte a cell */
    WB_CELL_BITS,      /* cell x is bit x % 8 of byte x / 8, from the least significant bit */
} wb_cell_format;

/* Rows need no alignment or padding, and whatever lies between them is ignored. */
typedef struct wb_grid {
    const void *cells;
    uint32_t width;
    uint32_t height;
    size_t stride; /* bytes from one row to the next; 0 if rows follow without a gap */
    wb_cell_format format;
} wb_grid;

/* A column and a row, from 0 at the upper left. */
typedef struct wb_cell {
    uint32_t x, y;
} wb_cell;

/* Which cells touch. The value is the number of neighbours. */
typedef enum wb_connectivity : uint32_t {
    WB_CONNECT_4 = 4,
    WB_CONNECT_HEX = 6,
    WB_CONNECT_8 = 8,
} wb_connectivity;

/* Which rows of a hex grid are shifted right, or which columns down, by half a cell. Rows and
 * columns count from 0. */
typedef enum wb_stagger : uint32_t {
    WB_STAGGER_ODD_ROWS = 0,
    WB_STAGGER_EVEN_ROWS,
    WB_STAGGER_ODD_COLUMNS,
    WB_STAGGER_EVEN_COLUMNS,
} wb_stagger;

typedef enum wb_wrap : uint32_t {
    WB_WRAP_NONE = 0,
    WB_WRAP_X,  /* the left edge joins the right */
    WB_WRAP_XY, /* and the top joins the bottom */
} wb_wrap;

typedef struct wb_adjacency {
    wb_connectivity connectivity;
    wb_stagger stagger; /* ignored unless hex */
    wb_wrap wrap;
} wb_adjacency;

/* WB_OK, or why no grid of this size and adjacency is accepted: WB_INVALID_ARGUMENT,
 * WB_TOO_LARGE or WB_CANNOT_WRAP. */
wb_status wb_adjacency_check(wb_adjacency adjacency, uint32_t width, uint32_t height);

WB_END_API

#endif
