# A parent project with flags that would break the library if they reached it. Linking with them
# also makes the whole program flush tiny numbers to zero. It runs the library's own tests.
cmake_minimum_required(VERSION 4.4)
project(parent C)

set(CMAKE_UNITY_BUILD ON)
add_compile_options(-Ofast -ffast-math -ffp-contract=fast -march=native -funsigned-char)
add_link_options(-ffast-math)
enable_testing()
set(WB_TESTS ON)
add_subdirectory(../.. worldbench)
