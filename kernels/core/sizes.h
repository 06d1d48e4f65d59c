/* Arithmetic on sizes that cannot wrap round. A result that does not fit is SIZE_MAX, which no
 * allocation gives. This matters where size_t has 32 bits: the labels of the largest grid alone
 * take 2^32 bytes. */
#ifndef WB_CORE_SIZES_H
#define WB_CORE_SIZES_H

#include <stdckdint.h>
#include <stddef.h>
#include <stdint.h>

static inline size_t wb_size_product(uint64_t a, uint64_t b) {
    size_t product;
    return ckd_mul(&product, a, b) ? SIZE_MAX : product;
}

static inline size_t wb_size_sum(uint64_t a, uint64_t b) {
    size_t sum;
    return ckd_add(&sum, a, b) ? SIZE_MAX : sum;
}

#endif
