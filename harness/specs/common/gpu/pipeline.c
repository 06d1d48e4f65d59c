#include "gpu.h"

static const char PREFACE[] =
    "#version 440\n#define WB_VOLUMES_BINDING 3\n#define WB_PORTALS_BINDING 3\n";
static_assert(LOOKUP == 3, "the preface says so");

static wb_status status_of_gl(void) {
    const GLenum error = glGetError();
    if (error == GL_NO_ERROR)
        return WB_OK;
    return error == GL_OUT_OF_MEMORY ? WB_OUT_OF_MEMORY : WB_KERNEL_FAILED;
}

/* Timer queries would leave out the launch, but llvmpipe's do not see compute shaders. */
static double finished_ns(void) {
    glFinish();
    return 1e3 * (double)g_get_monotonic_time();
}

wb_status pipeline_open(pipeline *p, const char *source) {
    const char *name;
    if (!gpu.open(&name))
        return WB_UNSUPPORTED;
    if (!p->program) {
        p->program =
            glCreateShaderProgramv(GL_COMPUTE_SHADER, 2, (const char *[]){PREFACE, source});
        glGenBuffers(BINDINGS, p->buffers);
    }
    GLint is_linked = GL_FALSE;
    glGetProgramiv(p->program, GL_LINK_STATUS, &is_linked);
    if (is_linked)
        return status_of_gl();
    char log[1024] = "";
    glGetProgramInfoLog(p->program, sizeof log, nullptr, log);
    g_printerr("%s refuses the shader: %s\n", name, log);
    return WB_KERNEL_FAILED;
}

void pipeline_close(pipeline *p) {
    if (!p->program)
        return;
    glDeleteProgram(p->program);
    glDeleteBuffers(BINDINGS, p->buffers);
}

wb_status pipeline_reserve(pipeline *p, int binding, size_t bytes) {
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, p->buffers[binding]);
    if (p->room[binding] && bytes <= p->room[binding])
        return WB_OK;
    GLint64 most;
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &most);
    if (bytes > (size_t)most)
        return WB_TOO_LARGE;
    const size_t room = MIN(MAX(bytes, 2 * p->room[binding] + 256), (size_t)most);
    /* The shader writes these two again and again, and each time they are read back. */
    const bool is_read_back = binding == IDS || binding == TROUBLE;
    glBufferData(GL_SHADER_STORAGE_BUFFER, (GLsizeiptr)room, nullptr,
                 is_read_back ? GL_DYNAMIC_READ : GL_DYNAMIC_DRAW);
    const wb_status status = status_of_gl();
    p->room[binding] = status == WB_OK ? room : 0;
    return status;
}

static rows joined(rows shape) {
    return shape.bytes == shape.stride ? (rows){shape.bytes > 0, shape.count * shape.bytes, 0}
                                       : shape;
}

wb_status pipeline_upload(pipeline *p, int binding, const void *data, rows shape) {
    const double start = finished_ns();
    const wb_status status = pipeline_reserve(p, binding, shape.count * shape.bytes);
    shape = joined(shape);
    for (size_t i = 0; status == WB_OK && i < shape.count; i++)
        glBufferSubData(GL_SHADER_STORAGE_BUFFER, (GLintptr)(i * shape.bytes),
                        (GLsizeiptr)shape.bytes, (const char *)data + i * shape.stride);
    gpu_times.upload_ns += finished_ns() - start;
    return status;
}

/* Everything is bound afresh, since a buffer may have grown, or another pipeline run. */
wb_status pipeline_run(pipeline *p, size_t across, size_t down, uint32_t *ids, rows shape) {
    uint32_t trouble = 0;
    wb_status status = pipeline_reserve(p, IDS, shape.count * shape.bytes);
    status = status ? status : pipeline_put(p, TROUBLE, &trouble, sizeof trouble);
    if (status != WB_OK)
        return status;
    glUseProgram(p->program);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, p->buffers[SETTINGS]);
    for (GLuint i = 0; i < SETTINGS; i++)
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, i, p->buffers[i]);
    const double launch = finished_ns();
    glDispatchCompute((GLuint)across, (GLuint)down, 1);

    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    const double start = finished_ns();
    gpu_times.shader_ns += start - launch;
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, p->buffers[IDS]);
    shape = joined(shape);
    for (size_t i = 0; i < shape.count; i++)
        glGetBufferSubData(GL_SHADER_STORAGE_BUFFER, (GLintptr)(i * shape.bytes),
                           (GLsizeiptr)shape.bytes, (char *)ids + i * shape.stride);
    gpu_times.readback_ns += finished_ns() - start;
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, p->buffers[TROUBLE]);
    glGetBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, sizeof trouble, &trouble);
    return trouble ? WB_UNSUPPORTED : status_of_gl();
}
