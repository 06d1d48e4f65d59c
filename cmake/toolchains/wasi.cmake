# 32-bit WebAssembly, with Debian's wasi-libc and libclang-rt-22-dev-wasm32.
set(CMAKE_SYSTEM_NAME WASI)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang-22)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
# Debian keeps the libraries under this older name of wasm32-wasip1.
set(CMAKE_C_FLAGS_INIT "-msimd128 -Wno-deprecated")
# The default stack of 64 KiB is too small for the kernels.
set(CMAKE_EXE_LINKER_FLAGS_INIT -Wl,-z,stack-size=1048576,--stack-first)
set(CMAKE_CROSSCOMPILING_EMULATOR node --no-warnings ${CMAKE_CURRENT_LIST_DIR}/run-wasi.mjs)
