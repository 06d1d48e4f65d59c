// Autotiling as an OpenCV user would: filter2D sums the neighbours' bits, and LUT picks the frames.
#include <worldbench/autotile_kernel.h>

#include <opencv2/imgproc.hpp>

namespace {

// With a border of zeros, counting the empty cells in place of the painted ones makes the outside
// painted. filter2D cannot wrap, so that takes a frame of cells round the flags.
cv::Mat flags_of(const cv::Mat &cells, wb_off_map off_map, cv::Mat framed) {
    cv::Mat flags = framed(cv::Rect(1, 1, cells.cols, cells.rows));
    cv::threshold(cells, flags, 0, 1,
                  off_map == WB_OFF_MAP_PAINTED ? cv::THRESH_BINARY_INV : cv::THRESH_BINARY);
    if (off_map == WB_OFF_MAP_WRAPS)
        cv::copyMakeBorder(flags, framed, 1, 1, 1, 1, cv::BORDER_WRAP | cv::BORDER_ISOLATED);
    return flags;
}

wb_status run(wb_context *context, const wb_autotile_job *job) try {
    // Left alone, it would use every core.
    if (cv::getNumThreads() != context->threads)
        cv::setNumThreads(context->threads);
    const wb_tileset &tileset = *job->tileset;
    const int rows = static_cast<int>(job->grid.height);
    const int columns = static_cast<int>(job->grid.width);
    const cv::Mat cells(rows, columns, CV_8U, const_cast<void *>(job->grid.cells),
                        job->grid.stride);
    cv::Mat frames(rows, columns, CV_8U, job->frames, job->frame_stride);
    void *scratch = wb_scratch(context, 0, (job->grid.height + size_t{2}) * (job->grid.width + 2));
    if (scratch == nullptr)
        return WB_OUT_OF_MEMORY;
    const cv::Mat flags =
        flags_of(cells, tileset.off_map, cv::Mat(rows + 2, columns + 2, CV_8U, scratch));

    // Without corners there is a bit to spare for the cell itself, which saves a pass.
    const bool edges_only = tileset.scheme == WB_EDGE16;
    const cv::Matx33f weights = edges_only ? cv::Matx33f(0, 2, 0, 8, 1, 16, 0, 64, 0)
                                           : cv::Matx33f(1, 2, 4, 8, 0, 16, 32, 64, 128);
    const int inverted = tileset.off_map == WB_OFF_MAP_PAINTED ? 0xFF : 0;
    cv::Matx<uint8_t, 1, 256> table;
    for (int sum = 0; sum < 256; sum++)
        table(sum) =
            edges_only && ((sum ^ inverted) & 1) == 0 ? 0 : tileset.by_mask[sum ^ inverted];
    cv::filter2D(flags, frames, CV_8U, weights, {-1, -1}, 0,
                 cv::BORDER_CONSTANT |
                     (tileset.off_map == WB_OFF_MAP_WRAPS ? 0 : cv::BORDER_ISOLATED));
    cv::LUT(frames, table, frames);
    if (!edges_only) {
        cv::Mat painted = flags;
        cv::threshold(cells, painted, 0, 0xFF, cv::THRESH_BINARY);
        cv::bitwise_and(frames, painted, frames);
    }
    return WB_OK;
} catch (const std::exception &) {
    return WB_KERNEL_FAILED;
}

constexpr wb_autotile_functions functions = {run, nullptr};

constexpr wb_kernel kernel = {
    "autotile",
    "opencv",
    "OpenCV " CV_VERSION ": filter2D and LUT",
    WB_ISA_BASELINE,
    WB_ROLE_PEER,
    WB_OWN_POOL,
    0,
    &functions,
    nullptr,
};

const wb_kernel *const kernels[] = {&kernel};

} // namespace

const wb_plugin worldbench_plugin = {WB_PLUGIN_ABI, {kernels, 1}};
