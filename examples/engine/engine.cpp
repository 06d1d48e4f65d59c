// Labels a map on the engine's own threads.
#include <cstdio>
#include <thread>
#include <vector>
#include <worldbench/label.h>

namespace {

// Stands for a job system.
void parallel_for(void *user, size_t count, void (*task)(void *, size_t), void *argument) {
    *static_cast<size_t *>(user) += count;
    std::vector<std::thread> threads;
    threads.reserve(count);
    for (size_t index = 0; index < count; index++)
        threads.emplace_back(task, argument, index);
    for (std::thread &thread : threads)
        thread.join();
}

} // namespace

int main() {
    const uint32_t side = 2048;
    std::vector<uint8_t> cells(size_t{side} * side);
    for (size_t i = 0; i < cells.size(); i++)
        cells[i] = static_cast<uint8_t>(i % 512 != 0);
    std::vector<uint32_t> labels(cells.size());

    size_t jobs = 0;
    wb_label_options options = wb_label_default_options();
    options.common.threads = 4;
    options.common.jobs = {parallel_for, &jobs};
    const wb_grid grid = {cells.data(), side, side, 0, WB_CELL_BYTES};
    wb_labeler *labeler = nullptr;
    wb_label_result result = {};
    wb_status status = wb_label_create(&options, &labeler);
    if (status == WB_OK)
        status = wb_label_run(labeler, &grid, labels.data(), 0, &result);
    std::printf("%s: %u regions, in %zu jobs\n", wb_status_text(status), result.count, jobs);
    wb_label_destroy(labeler);
    return status == WB_OK ? 0 : 1;
}
