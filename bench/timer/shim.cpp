/* Wraps Google Benchmark in one C function, which times a fixed number of calls. */
#include "shim.h"

#include <benchmark/benchmark.h>

namespace {

class RawReporter : public benchmark::BenchmarkReporter {
  public:
    double wall = 0, cpu = 0;

    bool ReportContext(const Context &) override {
        return true;
    }

    void ReportRuns(const std::vector<Run> &runs) override {
        for (const Run &run : runs) {
            if (run.run_type != Run::RT_Iteration)
                continue;
            wall = run.real_accumulated_time / static_cast<double>(run.iterations);
            cpu = run.cpu_accumulated_time / static_cast<double>(run.iterations);
        }
    }
};

} // namespace

void time_calls(void (*call)(void *), void *argument, size_t iterations, double *wall,
                double *cpu) {
    static const bool initialised = [] {
        static char name[] = "gridpath-timer", *words[] = {name, nullptr};
        int count = 1;
        benchmark::Initialize(&count, words);
        return true;
    }();
    (void)initialised;
    auto batch = [=](benchmark::State &state) {
        while (state.KeepRunning())
            call(argument);
    };
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library owns what it registers
    benchmark::RegisterBenchmark("batch", batch)
        ->MeasureProcessCPUTime()
        ->Iterations(static_cast<benchmark::IterationCount>(iterations));
    RawReporter reporter;
    benchmark::RunSpecifiedBenchmarks(&reporter);
    benchmark::ClearRegisteredBenchmarks();
    *wall = reporter.wall;
    *cpu = reporter.cpu;
}
