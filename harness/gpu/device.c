/* Headless OpenGL through EGL, and the plug-in. */
#include "gpu.h"

#include <epoxy/egl.h>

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

static bool open_device(const char **text) {
    static char *name;
    *text = name;
    if (name)
        return true;
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count = 0;
    if (epoxy_has_egl() && epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device"))
        eglQueryDevicesEXT(MOST_DEVICES, devices, &count);
    for (int software = 0; software < 2; software++) {
        for (EGLint i = 0; i < count; i++) {
            if (is_software(devices[i]) != software || !make_current(devices[i]))
                continue;
            *text = name = g_strconcat((const char *)glGetString(GL_RENDERER),
                                       software ? ", a software renderer" : "", nullptr);
            return true;
        }
    }
    *text = count ? "no EGL device offers OpenGL 4.4"
                  : "there is no OpenGL: EGL is missing, or lists no device";
    return false;
}

static wb_device_times take_times(void) {
    const wb_device_times spent = gpu_times;
    gpu_times = (wb_device_times){};
    return spent;
}

const wb_device gpu = {open_device, take_times};

const wb_plugin worldbench_plugin = {
    WB_PLUGIN_ABI, {(const wb_kernel *const[]){&volumes_on_gpu, &portals_on_gpu}, 2}};
