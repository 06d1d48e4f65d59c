# The `gpu` kernels are a plug-in, built if libepoxy is there.
pkg_check_modules(EPOXY IMPORTED_TARGET epoxy>=1.5)
if(NOT EPOXY_FOUND)
  return()
endif()

wb_plugin(gpu device.c pipeline.c portals.c volumes.c)
target_compile_definitions(plugin_gpu PRIVATE _GNU_SOURCE EGL_NO_X11)
target_link_libraries(plugin_gpu PRIVATE PkgConfig::EPOXY PkgConfig::BASE)
