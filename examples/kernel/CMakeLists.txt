# Copy this folder, edit kernel.c, and then:
#   cmake -B build && cmake --build build --target report
cmake_minimum_required(VERSION 4.4)
project(my_kernel C)
set(CMAKE_C_STANDARD 23)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
find_package(worldbench REQUIRED)
wb_require_compiler(C)

add_library(kernel MODULE kernel.c)
target_link_libraries(kernel PRIVATE worldbench::plugin)
set_target_properties(kernel PROPERTIES PREFIX "")

add_custom_target(report VERBATIM USES_TERMINAL
  COMMAND ${CMAKE_COMMAND} -E rm -f results.jsonl report.html
  COMMAND worldbench::program run ${PROJECT_SOURCE_DIR}/suite.ini --plugin $<TARGET_FILE:kernel>
          --out results.jsonl
  COMMAND worldbench::program report results.jsonl --out report.html
  COMMAND ${CMAKE_COMMAND} -E echo "Open ${PROJECT_BINARY_DIR}/report.html")
