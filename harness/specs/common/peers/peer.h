// The descriptor and the plug-in of a peer that runs on one thread.
#ifndef HARNESS_SPECS_COMMON_PEERS_PEER_H
#define HARNESS_SPECS_COMMON_PEERS_PEER_H

#include <worldbench/kernel.h>

constexpr wb_kernel serial_peer(const char *spec, const char *name, const char *summary,
                                const void *functions) {
    return {spec, name, summary, WB_ISA_BASELINE, WB_ROLE_PEER, WB_SERIAL, 0, functions, nullptr};
}

// Takes the addresses of the descriptors.
#define PEER_PLUGIN(...)                                                                           \
    static const wb_kernel *const peer_kernels[] = {__VA_ARGS__};                                  \
    const wb_plugin worldbench_plugin = {WB_PLUGIN_ABI,                                            \
                                         {peer_kernels, sizeof peer_kernels / sizeof(void *)}}

#endif
