#include <worldbench/kernel.h>

static const wb_kernel kernel = {"lable", "mine", "of no spec", .functions = &kernel};

const wb_plugin worldbench_plugin = {WB_PLUGIN_ABI, {(const wb_kernel *const[]){&kernel}, 1}};
