#include "pipeline/bench.hpp"

#include <fmt/format.h>

#include <sstream>

#include "console.hpp"
#include "core/numbers.hpp"
#include "pipeline/scene_bench.hpp"
#include "shared_options.hpp"

namespace crosstown::cli {
namespace {

std::vector<int> parse_voice_counts(const std::string& list) {
  std::vector<int> counts;
  std::istringstream items(list + ",");
  for (std::string item; std::getline(items, item, ',');)
    counts.push_back(parse_whole(item, 1, limits::voices));
  return counts;
}

void print_table(const std::vector<pipeline::BenchResult>& results) {
  fmt::print("{:>7} {:>15} {:>16}\n", "voices", "ns/voice-frame", "times real time");
  for (const auto& result : results) {
    fmt::print("{:>7} {:>15.2f} {:>16.1f}\n", result.voices, result.nanoseconds_per_voice_frame,
               result.times_real_time);
  }
}

void print_json(const pipeline::BenchRequest& request, const std::vector<pipeline::BenchResult>& results) {
  std::vector<std::string> rows;
  rows.reserve(results.size());
  for (const auto& result : results) {
    rows.push_back(fmt::format(R"({{"voices":{},"ns_per_voice_frame":{:.4g},"times_real_time":{:.5g}}})",
                               result.voices, result.nanoseconds_per_voice_frame, result.times_real_time));
  }
  fmt::print(R"({{"seconds":{},"threads":{},"runs":{},"results":[{}]}})"
             "\n",
             in_seconds(request.duration), request.audio.threads, request.runs, fmt::join(rows, ","));
}

ExitStatus run_scene_bench(const Arguments& arguments) {
  refuse_options(arguments, {"--voices", "--output", "--format", "--threads", "--block"}, "with a scenario");
  const int runs = whole_option(arguments, "--runs", 1, 1000).value_or(3);
  const pipeline::SceneBench scene = pipeline::bench_scene(play_request(arguments), runs, print_warning);
  const double speed = in_seconds(scene.length) / std::max(scene.cpu_seconds, 1e-6);
  if (arguments.has("--json")) {
    fmt::print(
        R"({{"seconds":{},"runs":{},"mean_cars":{},"peak_cars":{},"sim":{{"cpu_seconds":{:.4g},"times_real_time":{:.0f}}}}})"
        "\n",
        in_seconds(scene.length), runs, scene.mean_cars, scene.peak_cars, scene.cpu_seconds, speed);
  } else {
    fmt::print("{} of play, with {} cars on the road on average and {} at the peak\n",
               clock_text(scene.length), scene.mean_cars, scene.peak_cars);
    fmt::print("simulated in {:.1f} ms of CPU, {:.0f} times real time\n", 1000 * scene.cpu_seconds, speed);
  }
  return ExitStatus::fine;
}

ExitStatus run_bench(const Arguments& arguments) {
  if (arguments.has("SCENARIO")) return run_scene_bench(arguments);
  refuse_options(arguments, {"--seed", "--set"}, "without a scenario");
  pipeline::BenchRequest request{.audio = audio_options(arguments), .output = output_path(arguments)};
  request.duration = arguments.get("--duration", parse_length).value_or(request.duration);
  request.runs = whole_option(arguments, "--runs", 1, 1000).value_or(request.runs);
  const auto counts = arguments.get("--voices", parse_voice_counts)
                          .value_or(request.output ? std::vector{128} : std::vector{16, 128, 1024});
  if (request.output == pipeline::standard_stream)
    fail("the results go to standard output; name a file for the audio");
  if (request.output && counts.size() > 1) fail("-o holds one load; give --voices one count");

  std::vector<pipeline::BenchResult> results;
  for (const int voices : counts) {
    request.voices = voices;
    results.push_back(pipeline::bench(request));
  }
  arguments.has("--json") ? print_json(request, results) : print_table(results);
  return ExitStatus::fine;
}

}  // namespace

Command bench_command() {
  return {"bench",
          "Time the synth on many modulated voices, or a scenario's simulation",
          with_audio_options({{"SCENARIO", "NAME|FILE", "Time this scenario in place of the voices"},
                              {"--seed", "N", "The scenario's seed"},
                              {"--set", "KEY=VALUE", "Override one scenario key; may be repeated", true},
                              {"--voices", "N,N,...", "The voice counts to time (default 16,128,1024)"},
                              {"--duration", "D", "The length of each run (default 5s, or the scenario's)"},
                              {"--runs", "N", "The median of this many runs is reported (default 3)"},
                              {"--json", "", "Print JSON in place of the table"},
                              {"-o,--output", "FILE.wav", "Also write the audio"}}),
          {"bench --voices 128,1024", "bench --voices 128 --duration 10s -o load.wav",
           example("bench", "--duration 5m")},
          run_bench};
}

}  // namespace crosstown::cli
