# Run at every build, so that the commit is current. The header changes only when its text does.
set(COMMIT unknown)
if(EXISTS ${SOURCE}/.git)
  execute_process(COMMAND git describe --always --dirty --abbrev=12 --exclude=*
                  WORKING_DIRECTORY ${SOURCE} OUTPUT_VARIABLE described
                  OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  execute_process(COMMAND ${CMAKE_COMMAND} -E env TZ=UTC0
                          git log -1 --format=%cd --date=format-local:%Y-%m-%dT%H:%M:%SZ
                  WORKING_DIRECTORY ${SOURCE} OUTPUT_VARIABLE COMMITTED
                  OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  if(described)
    set(COMMIT ${described})
  endif()
endif()
configure_file(${SOURCE}/harness/build_info.h.in build_info.h @ONLY ESCAPE_QUOTES)
