# Copy this folder, edit distance.c, and then:
#   cmake -B build && cmake --build build
#   worldbench run --spec distance --plugin build/distance.so
cmake_minimum_required(VERSION 4.4)
project(my_spec C)
set(CMAKE_C_STANDARD 23)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
find_package(worldbench REQUIRED)
wb_require_compiler(C)

add_library(distance MODULE distance.c)
target_link_libraries(distance PRIVATE worldbench::plugin)
set_target_properties(distance PROPERTIES PREFIX "")
