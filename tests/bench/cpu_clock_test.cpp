#include "bench/cpu_clock.hpp"

#include <nlohmann/json.hpp>

#include "bench/results.hpp"
#include "bench/timed_pool.hpp"
#include "support/check.hpp"
#include "support/folder.hpp"

namespace crosstown::bench {
namespace {

using namespace std::chrono_literals;

/// A thread on a machine where it takes 500 ns to ask for CPU time.
struct StagedThread {
  using Time = CpuClock::Time;

  Time read() {
    const auto ask = [this] {
      ++questions;
      wall += 500ns;
      used += 500ns;
      return has_cpu_time ? std::optional(used) : std::nullopt;
    };
    return clock.read([this] { return wall; }, ask);
  }

  std::int64_t nanoseconds_timed(Time work, Time wait = {}) {
    const Time start = read();
    wall += work + wait;
    used += work;
    return (read() - start).count();
  }

  bool has_cpu_time = true;
  Time wall = 1h;
  Time used = 1s;
  int questions = 0;
  CpuClock clock;
};

}  // namespace

TEST_CASE("bench: the clock counts neither a wait nor its own cost, and seldom asks the system") {
  StagedThread thread;
  for (int block = 0; block < 1000; ++block) REQUIRE(thread.nanoseconds_timed(1us) == 1000);
  CHECK(thread.questions == 51);
  CHECK(thread.nanoseconds_timed(3us, 4ms) == 3500);
  CHECK(thread.nanoseconds_timed(3ms) == 3'000'000);
  CHECK(StagedThread{.has_cpu_time = false}.nanoseconds_timed(3us, 4ms) == 4'003'000);
}

TEST_CASE("bench: shared jobs take as long as the thread that ends last") {
  const std::vector<double> jobs{4, 1, 1, 1, 3};
  CHECK(longest_share_seconds(jobs, 1) == 10);
  CHECK(longest_share_seconds(jobs, 2) == 6);
  CHECK(longest_share_seconds(jobs, 8) == 4);
}

// A block takes under a millisecond of CPU time, and each stop lasts 300.
TEST_CASE("bench: no block counts the time for which the program was stopped") {
  for (const char* subject :
       {"--voices 2048 --duration 2", "--voices 2048 --duration 2 --threads 2", "rush-hour --duration 10"}) {
    INFO(subject);
    const auto run = Folder().run(fmt::format(R"(crosstown bench {} --runs 1 --json &
      for _ in 1 2 3 4; do sleep 0.04; kill -STOP $! || break; sleep 0.3; kill -CONT $!; done; wait $!)",
                                              subject));
    REQUIRE(run.status == 0);
    const auto json = nlohmann::json::parse(run.output);
    REQUIRE_FALSE(json.at("results").empty());
    for (const auto& load : json.at("results")) CHECK(load.at("block_us").at("worst") < 250'000);
  }
}

TEST_CASE("bench: a baseline that was timed by the wall clock is read") {
  const Folder folder;
  folder.write(
      "a.json",
      R"({"format":"crosstown-bench","version":1,"cpu":"AMD EPYC","compiler":"g++ 12.2","simd":"AVX3",
    "seconds":0.2,"threads":1,"runs":3,"block":256,"deadline_us":5333.3,
    "memory":{"peak_bytes":18325504,"sample_bytes":1671168,"instruments":[{"name":"tones","bytes":1671168}]},
    "results":[{"voices":64,"ns_per_voice_frame":0.8341,"ns_per_frame":53.381,"noise":8.253,
      "times_real_time":390.28,"core_share":0.002562,"block_us":{"median":9.925,"p99":97.34,"worst":4184}}],
    "parts":[],"fit":{"fixed_ns":0,"ns_per_voice":0.8341},"budget":{"core_share":0.1,"slowdown":1,"voices":2497}})");
  const Results baseline = read_baseline(folder.path("a.json"));
  CHECK(slowdowns(baseline, {.loads = {{64, {53}}}}, ignore_warning).empty());
  check_has(slowdowns(baseline, {.loads = {{64, {533.81}}}}, ignore_warning).at(0), "64 voices: 900% slower");
}

}  // namespace crosstown::bench
