#include <worldbench/kernel.h>

const wb_plugin worldbench_plugin = {.abi = 999};
