# An engine that takes the library alone, without OpenMP.
#   cmake -B build -DWORLDBENCH_URL=... && cmake --build build && build/engine
cmake_minimum_required(VERSION 3.22)
project(engine CXX)

set(WB_OPENMP OFF)
include(FetchContent)
FetchContent_Declare(worldbench GIT_REPOSITORY ${WORLDBENCH_URL} GIT_TAG main)
FetchContent_MakeAvailable(worldbench)

find_package(Threads REQUIRED)
add_executable(engine engine.cpp)
target_link_libraries(engine PRIVATE worldbench::worldbench Threads::Threads)
