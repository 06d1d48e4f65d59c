#include "worker/timing_loop.h"

#include <benchmark/benchmark.h>
#include <chrono>
#include <vector>

namespace {

// Stands in for the display reporter, which would print.
class Collector : public benchmark::BenchmarkReporter {
  public:
    bool ReportContext(const Context & /*context*/) override {
        return true;
    }

    void ReportRuns(const std::vector<Run> &runs) override {
        for (const Run &run : runs)
            if (run.run_type == Run::RT_Iteration)
                nanoseconds.push_back(run.real_accumulated_time * 1e9 /
                                      static_cast<double>(run.iterations));
    }

    std::vector<double> nanoseconds;
};

void time_all_calls(benchmark::State &state, timed_call timed) {
    timed.begin(timed.argument);
    for ([[maybe_unused]] auto iteration : state)
        timed.call(timed.argument);
}

// Pausing the library's own clock would add about 580 ns to each call.
void time_each_call(benchmark::State &state, timed_call timed) {
    using Clock = std::chrono::steady_clock;
    timed.begin(timed.argument);
    for ([[maybe_unused]] auto iteration : state) {
        timed.before(timed.argument);
        const Clock::time_point start = Clock::now();
        timed.call(timed.argument);
        state.SetIterationTime(std::chrono::duration<double>(Clock::now() - start).count());
        timed.after(timed.argument);
    }
}

} // namespace

size_t timing_loop(timed_call timed, size_t calls, size_t samples, double *nanoseconds) {
    const bool one_by_one = timed.before != nullptr;
    auto *registered =
        benchmark::RegisterBenchmark("case", one_by_one ? time_each_call : time_all_calls, timed);
    registered->Iterations(static_cast<benchmark::IterationCount>(calls))
        ->Repetitions(static_cast<int>(samples));
    // The default clock is the calling thread's CPU time, which misses the other threads.
    if (one_by_one)
        registered->UseManualTime();
    else
        registered->UseRealTime();

    Collector collector;
    benchmark::RunSpecifiedBenchmarks(&collector);
    benchmark::ClearRegisteredBenchmarks();
    size_t taken = 0;
    for (; taken < samples && taken < collector.nanoseconds.size(); taken++)
        nanoseconds[taken] = collector.nanoseconds[taken];
    return taken;
}
