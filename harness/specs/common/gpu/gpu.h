/* What the `gpu` kernels share. A process has one OpenGL context, on the thread that opened it. */
#ifndef HARNESS_SPECS_COMMON_GPU_GPU_H
#define HARNESS_SPECS_COMMON_GPU_GPU_H

#include <epoxy/gl.h>
#include <glib.h>
#include <worldbench/bench.h>

/* device.c */
extern const wb_device gpu;
extern wb_device_times gpu_times;

/* The bindings. The lookup function has three, and the settings are a uniform block. */
enum { INPUTS, IDS, TROUBLE, LOOKUP, SETTINGS = LOOKUP + 3, BINDINGS };

/* The most points or pixels in one dispatch: within the least limits that OpenGL allows, 65,535
 * groups and 2^27 bytes. */
constexpr int MOST_AT_ONCE = 1 << 21;

/* A shader and its buffers. All zeros is closed. */
typedef struct pipeline {
    GLuint program, buffers[BINDINGS];
    size_t room[BINDINGS];
} pipeline;

/* pipeline.c: opening an open one does nothing. WB_UNSUPPORTED if there is no device. */
wb_status pipeline_open(pipeline *p, const char *source);
void pipeline_close(pipeline *p);

/* The contents are lost if it grows. */
wb_status pipeline_reserve(pipeline *p, int binding, size_t bytes);

/* In the buffer, rows follow without a gap. */
typedef struct rows {
    size_t count, bytes, stride;
} rows;

wb_status pipeline_upload(pipeline *p, int binding, const void *data, rows shape);

static inline wb_status pipeline_put(pipeline *p, int binding, const void *data, size_t bytes) {
    return pipeline_upload(p, binding, data, (rows){1, bytes, bytes});
}

/* Runs so many groups, and reads back the ids. WB_UNSUPPORTED if the shader reports trouble. */
wb_status pipeline_run(pipeline *p, size_t across, size_t down, uint32_t *ids, rows shape);

#endif
