# Stops unless the compiler of `language`, C or CXX, is one that worldbench supports.
function(wb_require_compiler language)
  set(id ${CMAKE_${language}_COMPILER_ID})
  set(version ${CMAKE_${language}_COMPILER_VERSION})
  if(NOT (id STREQUAL "GNU" AND version VERSION_GREATER_EQUAL 16) AND
     NOT (id STREQUAL "Clang" AND version VERSION_GREATER_EQUAL 22))
    # The leading space keeps CMake from wrapping the line.
    message(FATAL_ERROR " worldbench needs GCC 16 or Clang 22, not ${id} ${version} (${CMAKE_${language}_COMPILER})")
  endif()
endfunction()
