# Each built-in spec is a folder here, which defines the wb_spec NAME_spec.
set(WB_SPECS label compartments bubbles autotile neighbors hull decompose volumes raycast portals
    CACHE STRING "The specs that the program has, in the order that it lists them")

# A plug-in that the program loads by itself.
function(wb_plugin name)
  add_library(plugin_${name} MODULE ${ARGN})
  target_link_libraries(plugin_${name} PRIVATE worldbench_plugin)
  target_include_directories(plugin_${name} PRIVATE ${PROJECT_SOURCE_DIR}/harness)
  install(TARGETS plugin_${name} DESTINATION lib/worldbench)
  set_target_properties(plugin_${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
                        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/worldbench)
endfunction()

# wb_peer(NAME HEADER FILE [FOLDERS ...] [LIBRARIES ...]) builds NAME.cpp as a plug-in, if the header
# and the libraries are there. A library may have several names, as in embree4|embree3.
function(wb_peer name)
  cmake_parse_arguments(PARSE_ARGV 1 peer "" HEADER "FOLDERS;LIBRARIES")
  find_path(${name}_INCLUDE ${peer_HEADER} PATH_SUFFIXES ${peer_FOLDERS})
  set(found ${${name}_INCLUDE})
  foreach(library ${peer_LIBRARIES})
    string(REPLACE "|" ";" names ${library})
    string(MAKE_C_IDENTIFIER ${library}_LIBRARY variable)
    find_library(${variable} NAMES ${names})
    list(APPEND found ${${variable}})
  endforeach()
  if(NOT found MATCHES NOTFOUND)
    list(POP_FRONT found folder)
    wb_plugin(${name} ${name}.cpp)
    target_include_directories(plugin_${name} SYSTEM PRIVATE ${folder})
    target_link_libraries(plugin_${name} PRIVATE ${found})
  endif()
endfunction()

add_subdirectory(common)
foreach(spec ${WB_SPECS})
  add_subdirectory(${spec})
  string(APPEND each_spec "X(${spec})")
endforeach()
set_source_files_properties(../module/specs.c TARGET_DIRECTORY wb_harness
                            PROPERTIES COMPILE_DEFINITIONS "BUILT_IN_SPECS=${each_spec}")
