# The `gpu` kernels are one plug-in, since a process has one OpenGL context. It is built if libepoxy
# is there. A spec's folder adds NAME.c to it, which defines the wb_kernel NAME_on_gpu.
function(wb_gpu_kernel name)
  if(TARGET plugin_gpu)
    target_sources(plugin_gpu PRIVATE ${name}.c)
    set_property(TARGET plugin_gpu APPEND_STRING PROPERTY GPU_KERNELS "X(${name})")
  endif()
endfunction()

pkg_check_modules(EPOXY IMPORTED_TARGET epoxy>=1.5)
if(EPOXY_FOUND)
  wb_plugin(gpu device.c pipeline.c)
  target_compile_definitions(plugin_gpu PRIVATE _GNU_SOURCE EGL_NO_X11
                             "GPU_KERNELS=$<TARGET_PROPERTY:GPU_KERNELS>")
  target_link_libraries(plugin_gpu PRIVATE PkgConfig::EPOXY PkgConfig::BASE)
endif()
