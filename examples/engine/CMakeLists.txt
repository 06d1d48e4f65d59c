# An engine that takes the library alone, without OpenMP.
#   cmake -B build -DWORLDBENCH_URL=... && cmake --build build && build/engine
cmake_minimum_required(VERSION 4.4)
project(engine CXX)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

set(WB_OPENMP OFF)
include(FetchContent)
FetchContent_Declare(worldbench GIT_REPOSITORY ${WORLDBENCH_URL} GIT_TAG main)
FetchContent_MakeAvailable(worldbench)
wb_require_compiler(CXX)

find_package(Threads REQUIRED)
add_executable(engine engine.cpp)
target_link_libraries(engine PRIVATE worldbench::worldbench Threads::Threads)
