// OpenCV's connectedComponents, with the faster of its Spaghetti and SAUF for the grid in hand.
#include <worldbench/label_kernel.h>

#include <chrono>
#include <new>
#include <opencv2/imgproc.hpp>
#include <vector>

namespace {

struct Peer {
    cv::Mat stats, centroids;
    int algorithm = cv::CCL_SPAGHETTI;
    int calls = 0;
    std::vector<uint32_t> numbers;
    std::vector<wb_region> regions;
};

int label(Peer &peer, const wb_label_job &job, int algorithm) {
    const int rows = static_cast<int>(job.grid.height);
    const int columns = static_cast<int>(job.grid.width);
    // These wrap the caller's buffers, so nothing is copied or allocated for them.
    const cv::Mat cells(rows, columns, CV_8U, const_cast<void *>(job.grid.cells), job.grid.stride);
    cv::Mat labels(rows, columns, CV_32S, job.labels, job.label_stride * sizeof(uint32_t));
    const auto connectivity = static_cast<int>(job.adjacency.connectivity);
    return job.stats ? cv::connectedComponentsWithStats(cells, labels, peer.stats, peer.centroids,
                                                        connectivity, CV_32S, algorithm)
                     : cv::connectedComponents(cells, labels, connectivity, CV_32S, algorithm);
}

// Alternates the two, and takes the best single time, which noise disturbs least.
int faster_algorithm(Peer &peer, const wb_label_job &job) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point begin = Clock::now();
    Clock::duration best = Clock::duration::max();
    int faster = peer.algorithm;
    for (int trial = 0; trial < 3; trial++) {
        for (const int algorithm : {cv::CCL_SPAGHETTI, cv::CCL_SAUF}) {
            const Clock::time_point start = Clock::now();
            label(peer, job, algorithm);
            const Clock::duration taken = Clock::now() - start;
            if (taken < best) {
                best = taken;
                faster = algorithm;
            }
        }
        if (Clock::now() - begin > std::chrono::seconds(1))
            break;
    }
    return faster;
}

wb_status run(wb_context * /*context*/, const wb_label_job *job, wb_label_result *result) try {
    Peer &peer = *static_cast<Peer *>(job->state);
    // The first call may be the only one, and pays for cold pages. The second is never timed.
    if (peer.calls < 2 && ++peer.calls == 2)
        peer.algorithm = faster_algorithm(peer, *job);
    result->count = static_cast<uint32_t>(label(peer, *job, peer.algorithm) - 1);
    return WB_OK;
} catch (const std::exception &) {
    return WB_KERNEL_FAILED;
}

wb_region region_of(const Peer &peer, int label) {
    const auto *stats = peer.stats.ptr<uint32_t>(label);
    const auto *centroid = peer.centroids.ptr<double>(label);
    return {stats[cv::CC_STAT_LEFT],
            stats[cv::CC_STAT_TOP],
            stats[cv::CC_STAT_LEFT] + stats[cv::CC_STAT_WIDTH] - 1,
            stats[cv::CC_STAT_TOP] + stats[cv::CC_STAT_HEIGHT] - 1,
            stats[cv::CC_STAT_AREA],
            centroid[0],
            centroid[1]};
}

// Only SAUF numbers regions in raster order.
wb_status normalize(const wb_label_job *job, wb_label_result *result) try {
    Peer &peer = *static_cast<Peer *>(job->state);
    peer.numbers.assign(result->count + size_t{1}, 0);
    peer.regions.resize(job->stats ? result->count : 0);
    uint32_t count = 0;
    for (size_t y = 0; y < job->grid.height; y++) {
        uint32_t *row = job->labels + y * job->label_stride;
        for (size_t x = 0; x < job->grid.width; x++) {
            if (row[x] > result->count)
                return WB_KERNEL_FAILED;
            uint32_t &number = peer.numbers[row[x]];
            if (number == 0 && row[x] != 0) {
                number = ++count;
                if (job->stats)
                    peer.regions[number - 1] = region_of(peer, static_cast<int>(row[x]));
            }
            row[x] = number;
        }
    }
    result->regions = job->stats ? peer.regions.data() : nullptr;
    return count == result->count ? WB_OK : WB_KERNEL_FAILED;
} catch (const std::bad_alloc &) {
    return WB_OUT_OF_MEMORY;
}

wb_status create(wb_context *context, void **state) {
    // Left alone, it would use every core.
    cv::setNumThreads(context->threads);
    *state = new (std::nothrow) Peer;
    return *state != nullptr ? WB_OK : WB_OUT_OF_MEMORY;
}

void destroy(wb_context * /*context*/, void *state) {
    delete static_cast<Peer *>(state);
}

constexpr wb_label_functions functions = {run, create, destroy, normalize};

constexpr wb_kernel kernel = {
    "label",
    "opencv",
    "OpenCV " CV_VERSION ": the faster of Spaghetti and SAUF",
    WB_ISA_BASELINE,
    WB_ROLE_PEER,
    WB_OWN_POOL,
    WB_LABEL_4 | WB_LABEL_8 | WB_LABEL_STATS,
    &functions,
    nullptr,
};

const wb_kernel *const kernels[] = {&kernel};

} // namespace

const wb_plugin worldbench_plugin = {WB_PLUGIN_ABI, {kernels, 1}};
