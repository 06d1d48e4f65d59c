# What `cmake --install` and the .deb hold. The program finds its data and plug-ins from its own
# place, so the whole tree can be moved.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/worldbench)
install(TARGETS ${WB_LIBRARIES} worldbench_plugin EXPORT worldbench FILE_SET HEADERS)
install(EXPORT worldbench NAMESPACE worldbench:: FILE targets.cmake DESTINATION ${package_folder})
export(EXPORT worldbench NAMESPACE worldbench:: FILE targets.cmake)
install(DIRECTORY kernels/shaders examples DESTINATION share/worldbench PATTERN build EXCLUDE)

configure_file(cmake/worldbench-config.cmake.in worldbench-config.cmake @ONLY)
configure_file(cmake/RequireCompiler.cmake RequireCompiler.cmake COPYONLY)
write_basic_package_version_file(worldbench-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/worldbench-config.cmake cmake/RequireCompiler.cmake
              ${PROJECT_BINARY_DIR}/worldbench-config-version.cmake DESTINATION ${package_folder})

file(RELATIVE_PATH up_to_prefix /${CMAKE_INSTALL_LIBDIR}/pkgconfig /)
configure_file(cmake/worldbench.pc.in worldbench.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/worldbench.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(NOT WB_HARNESS)
  return()
endif()
install(TARGETS worldbench_program EXPORT worldbench DESTINATION bin)
install(DIRECTORY datasets/suites datasets/samples harness/report/templates
        DESTINATION share/worldbench)
install(PROGRAMS scripts/worldbench.sbatch DESTINATION share/worldbench)
install(FILES docs/worldbench.1 DESTINATION share/man/man1)
install(FILES scripts/completion.bash DESTINATION share/bash-completion/completions RENAME worldbench)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/worldbench)
install(DIRECTORY docs DESTINATION share/doc/worldbench PATTERN *.1 EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The worldbench project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Benchmarks and a library of spatial kernels for games")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "gnuplot-nox | gnuplot")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
