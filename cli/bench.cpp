#include <set>
#include <sstream>

#include "bench/forms.hpp"
#include "bench/load_bench.hpp"
#include "bench/results.hpp"
#include "bench/scene_bench.hpp"
#include "console.hpp"
#include "core/limits.hpp"
#include "core/numbers.hpp"
#include "dsp/simd.hpp"
#include "shared_options.hpp"

namespace crosstown::cli {

namespace {

std::vector<int> parse_voice_counts(const std::string& list) {
  std::set<int> counts;
  std::istringstream items(list + ",");
  for (std::string item; std::getline(items, item, ',');) counts.insert(parse_whole(item, 1, limits::voices));
  return {counts.begin(), counts.end()};
}

bench::Method bench_method(const Arguments& arguments) {
  const tools::AudioOptions audio = audio_options(arguments);
  bench::Method method{.threads = audio.threads, .is_bright = arguments.has("--bright")};
  if (arguments.has("--block") || arguments.has("--output")) method.block = audio.block;
  const int least_runs = arguments.has("--baseline") ? bench::least_runs_to_compare : 1;
  method.runs = whole_option(arguments, "--runs", least_runs, 1000).value_or(method.runs);
  return method;
}

bench::Results time_scene(const Arguments& arguments) {
  refuse_options(arguments, {"--voices", "--bright", "--breakdown", "--output", "--format"},
                 "with a scenario");
  const bench::Method method = bench_method(arguments);
  if (method.threads > 1) fail("a scenario's stages are timed on one thread");
  const auto time = arguments.has("--sim-only") ? bench::time_simulation : bench::time_scene;
  return time(session_request(arguments), method, print_warning);
}

bench::Results time_loads(const Arguments& arguments) {
  refuse_options(arguments, {"--seed", "--set", "--sim-only"}, "without a scenario");
  bench::LoadRequest request{.method = bench_method(arguments),
                             .has_breakdown = arguments.has("--breakdown"),
                             .output = output_path(arguments),
                             .format = sample_format(arguments)};
  request.duration = arguments.get("--duration", parse_length).value_or(request.duration);
  request.voices = parse_voice_counts(request.output ? "128" : "1,2,4,8,16,32,64,128,256,512,1024,2048,4096");
  request.voices = arguments.get("--voices", parse_voice_counts).value_or(request.voices);
  if (request.output == tools::standard_stream)
    fail("the results go to standard output; name a file for the audio");
  if (request.output && request.voices.size() > 1) fail("-o holds one load; give --voices one count");
  return bench::time_loads(request);
}

void print_results(const Arguments& arguments, const bench::Results& results, bench::Budget budget) {
  if (arguments.has("--json")) return fmt::print("{}", as_json(results, budget));
  fmt::print("{}", arguments.has("--csv") ? as_csv(results) : as_table(results, budget));
}

ExitStatus run_bench(const Arguments& arguments) {
  if (arguments.has("--json")) refuse_options(arguments, {"--csv"}, "with --json");
  if (const auto target = arguments.text("--simd")) dsp::use_simd_target(*target);
  bench::Budget budget;
  budget.core_share = number_option(arguments, "--budget", {0.0001, 1}).value_or(budget.core_share);
  budget.slowdown = number_option(arguments, "--slowdown", {0.01, 1000}).value_or(budget.slowdown);
  std::optional<bench::Results> baseline;
  if (const auto path = arguments.text("--baseline")) baseline = bench::read_baseline(*path);
  std::optional<tools::OutputFile> plot;
  if (const auto path = output_path(arguments, "--plot")) plot.emplace(*path);

  const bench::Results results = arguments.has("SCENARIO") ? time_scene(arguments) : time_loads(arguments);
  if (plot) {
    plot->write(as_svg(results, budget));
    plot->commit();
  }
  if (!plot || plot->name() != tools::standard_stream) print_results(arguments, results, budget);
  if (!baseline) return ExitStatus::fine;
  const std::vector<std::string> slower = slowdowns(*baseline, results, print_warning);
  for (const std::string& line : slower) print_warning(line);
  return slower.empty() ? ExitStatus::fine : ExitStatus::finding;
}

}  // namespace

Command bench_command() {
  return {
      "bench",
      "Time the synth on many modulated voices, or a scenario stage by stage",
      {{"SCENARIO", "NAME|FILE", "Time this scenario in place of the voices"},
       {"--seed", "N", "The scenario's seed"},
       set_option(),
       {"--sim-only", "", "Time only the scenario's simulation"},
       {"--voices", "N,N,...", "The voice counts to time (default 1,2,4...4096)"},
       {"--bright", "", "Give the voices bright tones, which cannot be computed at half rate"},
       {"--breakdown", "", "Also time each feature of a voice, and each effect"},
       {"--duration", "D", "The length of each run (default 2s, or the scenario's)"},
       {"--runs", "N", "The median of this many runs is reported (default 5)"},
       {"--threads", "N", "Threads for the synth (default 1)"},
       {"--block", "N", "Frames rendered at a time (default 256, as in a game; with -o 4096, as in render)"},
       {"--simd", "TARGET", "Use this instruction set, such as SSE4"},
       {"--budget", "SHARE", "Say how many voices fit in this share of a core (default 10%)"},
       {"--slowdown", "X", "For the budget: the device is this many times slower"},
       {"--json", "", "Print JSON in place of the table"},
       {"--csv", "", "Print CSV in place of the table"},
       {"--plot", "FILE.svg", "Also draw the block times against the voices"},
       {"--baseline", "FILE", "Exit with 1 if slower than this output of --json, beyond the noise"},
       {"-o,--output", "FILE.wav", "Also write the audio"},
       format_option()},
      {"bench --budget 10% --slowdown 4 --plot voices.svg", "bench --voices 128 --breakdown",
       "bench --voices 128 --duration 10s -o load.wav", example("bench", "--duration 5m")},
      run_bench};
}

}  // namespace crosstown::cli
