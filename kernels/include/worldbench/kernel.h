/* For those who list kernels or write one: descriptors, the registry, plug-ins, and the memory
 * and threads that a kernel is lent. */
#ifndef WORLDBENCH_KERNEL_H
#define WORLDBENCH_KERNEL_H

#include <worldbench/core.h>

WB_BEGIN_API

typedef enum wb_role : uint32_t {
    WB_ROLE_KERNEL = 0,
    WB_ROLE_PEER,  /* somebody else's library */
    WB_ROLE_FLOOR, /* only moves the bytes; its output means nothing */
} wb_role;

typedef enum wb_threading : uint32_t {
    WB_SERIAL = 0,
    WB_THREADED, /* through wb_parallel_for or OpenMP */
    WB_OWN_POOL, /* starts threads of its own, so it is pinned as a whole process */
} wb_threading;

typedef struct wb_device_times {
    double upload_ns, shader_ns, readback_ns;
} wb_device_times;

/* Where a kernel runs, if not on the CPU. */
typedef struct wb_device {
    /* Sets the device's name, or returns false and sets why it cannot be used. The text lasts. */
    bool (*open)(const char **text);
    /* What the kernels have spent since the last call. */
    wb_device_times (*take_times)(void);
} wb_device;

/* A kernel built for several instruction sets has one descriptor for each. */
struct wb_kernel {
    const char *spec;
    const char *name;
    const char *summary;
    wb_isa isa;
    wb_role role;
    wb_threading threading;
    uint32_t features;       /* the modes it supports, as the spec's feature bits */
    const void *functions;   /* the spec's table, such as wb_label_functions */
    const wb_device *device; /* usually NULL */
};

typedef struct wb_kernel_list {
    const wb_kernel *const *kernels;
    size_t count;
} wb_kernel_list;

wb_kernel_list wb_builtin_kernels(void);

/* The best variant of a kernel that this CPU runs at or below `cap`, or NULL. */
const wb_kernel *wb_find_kernel(wb_kernel_list list, const char *spec, const char *name,
                                wb_isa cap);

/* A plug-in is a shared object that defines `worldbench_plugin`. */
#define WB_PLUGIN_ABI 3

typedef struct wb_plugin {
    uint32_t abi; /* WB_PLUGIN_ABI; first in every version */
    wb_kernel_list list;
} wb_plugin;

extern const wb_plugin worldbench_plugin;

/* Scratch memory that outlives a call. All zeros is an empty buffer. */
typedef struct wb_buffer {
    void *data; /* aligned to 64 bytes */
    size_t bytes;
    void *block;
} wb_buffer;

#define WB_CONTEXT_BUFFERS 12

/* What a kernel is lent. Buffers are its own to number, and are freed for it. */
typedef struct wb_context {
    wb_allocator allocator;
    int threads;
    wb_jobs jobs;
    wb_buffer buffers[WB_CONTEXT_BUFFERS];
} wb_context;

/* Buffer `index` with room for `bytes`, or NULL if memory ran out. Growing loses the contents. */
void *wb_scratch(wb_context *context, int index, size_t bytes);

/* The same for `count` items of `size` bytes. It is NULL too if their product overflows. */
void *wb_scratch_array(wb_context *context, int index, uint64_t count, size_t size);

/* As wb_scratch, for a buffer that fills as it goes: it at least doubles, and keeps its contents.
 */
void *wb_scratch_extend(wb_context *context, int index, size_t bytes);

/* Calls `task` once for each index below `count`, in any order or at once, and waits. */
void wb_parallel_for(const wb_context *context, size_t count, void (*task)(void *, size_t),
                     void *argument);

WB_END_API

#endif
