/* The right answer for `label`, found without any of the library's code. */
#ifndef TESTS_LABEL_ORACLE_H
#define TESTS_LABEL_ORACLE_H

#include <worldbench/label.h>

typedef struct sample {
    uint32_t width, height;
    wb_adjacency adjacency;
    uint32_t count;
    uint8_t *cells;
    uint32_t *labels;
    wb_region *regions;
} sample;

/* All cells blocked, and no answer yet. */
sample sample_new(uint32_t width, uint32_t height, wb_adjacency adjacency);

/* Blocks of `grain` x `grain` cells, `percent` of them open, with any non-zero bytes. */
void sample_fill_noise(sample *s, unsigned percent, unsigned grain, uint64_t *seed);

/* Whether cell (x, y) touches the one at a step of at most 1 each way. */
bool cells_touch(wb_adjacency adjacency, int64_t x, int64_t y, int64_t dx, int64_t dy);

void sample_solve(sample *s);
void sample_free(sample *s);

#endif
