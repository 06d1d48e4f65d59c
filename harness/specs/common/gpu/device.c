/* Headless OpenGL through EGL, and the plug-in. */
#include "gpu.h"

#include <epoxy/egl.h>
#include <string.h>

constexpr int MOST_DEVICES = 16;

wb_device_times gpu_times;

static bool make_current(EGLDeviceEXT device) {
    EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
    if (!eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API))
        return false;
    static const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 4,
                                     EGL_NONE};
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    return context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

static bool is_software(EGLDeviceEXT device) {
    return epoxy_extension_in_string(eglQueryDeviceStringEXT(device, EGL_EXTENSIONS),
                                     "EGL_MESA_device_software");
}

/* Makes the device current and returns its name, or NULL. */
static char *open_named(EGLDeviceEXT device) {
    return make_current(device)
               ? g_strconcat((const char *)glGetString(GL_RENDERER),
                             is_software(device) ? ", a software renderer" : "", nullptr)
               : nullptr;
}

static void close_current(void) {
    EGLDisplay display = eglGetCurrentDisplay();
    EGLContext context = eglGetCurrentContext();
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display, context);
}

/* By its number, or by a part of its name. A larger number, such as 4090, is such a part. */
static bool is_chosen(const char *choice, EGLint number, const char *name) {
    guint64 chosen;
    if (g_ascii_string_to_unsigned(choice, 10, 0, MOST_DEVICES, &chosen, nullptr))
        return chosen == (guint64)number;
    g_autofree char *part = g_ascii_strdown(choice, -1);
    g_autofree char *whole = g_ascii_strdown(name, -1);
    return strstr(whole, part) != nullptr;
}

/* Returns the device's name, or why there is none. Hardware comes first. */
static char *choose_device(bool *is_open) {
    const char *choice = g_getenv("WORLDBENCH_GPU") ? g_getenv("WORLDBENCH_GPU") : "";
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count = 0;
    if (epoxy_has_egl() && epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device"))
        eglQueryDevicesEXT(MOST_DEVICES, devices, &count);
    g_autoptr(GString) others = g_string_new(nullptr);
    for (int software = 0; software < 2; software++) {
        for (EGLint i = 0; i < count; i++) {
            g_autofree char *name =
                is_software(devices[i]) == software ? open_named(devices[i]) : nullptr;
            if (!name)
                continue;
            *is_open = is_chosen(choice, i, name);
            if (*is_open)
                return g_steal_pointer(&name);
            g_string_append_printf(others, "%s%d is %s", others->len ? "; " : "", i, name);
            close_current();
        }
    }
    if (others->len)
        return g_strdup_printf("WORLDBENCH_GPU names no device: %s", others->str);
    return g_strdup(count ? "no EGL device offers OpenGL 4.4"
                          : "there is no OpenGL: EGL is missing, or lists no device");
}

static bool open_device(const char **text) {
    static char *outcome;
    static bool is_open;
    if (!outcome)
        outcome = choose_device(&is_open);
    *text = outcome;
    return is_open;
}

static wb_device_times take_times(void) {
    const wb_device_times spent = gpu_times;
    gpu_times = (wb_device_times){};
    return spent;
}

const wb_device gpu = {open_device, take_times};

/* The build defines GPU_KERNELS as X(name) for each spec that has one. */
#define X(name) extern const wb_kernel name##_on_gpu;
GPU_KERNELS
#undef X
#define X(name) &name##_on_gpu,
const wb_module worldbench_module = {WB_PLUGIN_ABI,
                                     .kernels = (const wb_kernel *const[]){GPU_KERNELS nullptr}};
