/* stb_connected_components.h fixes its largest grid at compile time, and with it the size of its
 * clusters. So it is compiled once for each power of two, and a map takes the smallest that fits.
 */
#ifndef HARNESS_SPECS_COMPARTMENTS_PEERS_STB_STB_H
#define HARNESS_SPECS_COMPARTMENTS_PEERS_STB_STB_H

#include <worldbench/compartments_kernel.h>

#define STB_FOR_LOG2(log2) STB_FOR_EXPANDED(log2)
#define STB_FOR_EXPANDED(log2) stb_functions_##log2

#endif
