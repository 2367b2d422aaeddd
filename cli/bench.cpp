#include <algorithm>
#include <cstdio>
#include <set>
#include <sstream>

#include "bench/forms.hpp"
#include "bench/gate.hpp"
#include "bench/instrument_load.hpp"
#include "bench/load_bench.hpp"
#include "bench/results.hpp"
#include "bench/scene_bench.hpp"
#include "console.hpp"
#include "core/limits.hpp"
#include "core/numbers.hpp"
#include "core/platform/process.hpp"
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
  refuse_options(arguments, {"--bright", "--breakdown", "--output", "--format"}, "with a scenario");
  if (arguments.has("--sim-only")) refuse_options(arguments, {"--gate", "--junit"}, "with --sim-only");
  const bench::Method method = bench_method(arguments);
  if (method.threads > 1) fail("a scenario's stages are timed on one thread");
  tools::SessionRequest request = session_request(arguments);
  request.event_log = arguments.text("--events");
  request.is_lenient = arguments.has("--lenient");
  const auto time = arguments.has("--sim-only") ? bench::time_simulation : bench::time_scene;
  return time(request, method, print_warning);
}

std::optional<instruments::Instrument> instrument_to_time(const Arguments& arguments) {
  if (!arguments.has("SCENARIO") && !arguments.has("--sound") && !arguments.has("--set")) return std::nullopt;
  refuse_options(arguments, {"--bright", "--breakdown"}, "with an instrument");
  return bench::choose_instrument(arguments.text("SCENARIO"), arguments.all("--set"),
                                  arguments.text("--sound"), print_warning);
}

bench::Results time_loads(const Arguments& arguments) {
  refuse_options(arguments, {"--seed", "--events", "--lenient", "--sim-only"},
                 arguments.has("SCENARIO") ? "with --voices or --sound" : "without a scenario");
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
  request.sound = instrument_to_time(arguments);
  return bench::time_loads(request, print_warning);
}

void print_results(const Arguments& arguments, const bench::Results& results, bench::Budget budget) {
  if (arguments.has("--json")) return fmt::print("{}", as_json(results, budget));
  fmt::print("{}", arguments.has("--csv") ? as_csv(results) : as_table(results, budget));
}

/// Standard output, unless another program is to read that.
std::FILE* verdict_stream(const Arguments& arguments) {
  const bool is_taken = arguments.has("--json") || arguments.has("--csv") ||
                        output_path(arguments, "--plot") == tools::standard_stream;
  return is_taken ? stderr : stdout;
}

bool passes_gate(const bench::Results& results, bench::Budget budget, std::optional<tools::OutputFile>& junit,
                 std::FILE* stream) {
  const std::vector<report::Verdict> verdicts = judge(results, budget);
  for (const report::Verdict& verdict : verdicts) {
    fmt::print(stream, "{}: {}\n", verdict.name, verdict.headline);
    for (const std::string& line : verdict.details) fmt::print(stream, "    {}\n", line);
  }
  if (junit) {
    junit->write(junit_xml(verdicts, "bench"));
    junit->commit();
  }
  return std::ranges::none_of(verdicts, &report::Verdict::is_failure);
}

bool keeps_up_with(const bench::Results& baseline, const bench::Results& results) {
  const std::vector<std::string> slower = slowdowns(baseline, results, print_warning);
  for (const std::string& line : slower) print_warning(line);
  return slower.empty();
}

bench::Results time_what_is_asked(const Arguments& arguments) {
  const bool is_scene = arguments.has("SCENARIO") && !arguments.has("--voices") && !arguments.has("--sound");
  return is_scene ? time_scene(arguments) : time_loads(arguments);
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
  std::optional<tools::OutputFile> junit;
  if (const auto path = output_path(arguments, "--junit")) junit.emplace(*path);
  if (junit && junit->name() == tools::standard_stream)
    fail("the results go to standard output; name a file for --junit");

  if (!platform::thread_cpu_time())
    print_warning("this system does not count a thread's CPU time, so the times are by the wall clock");
  const bench::Results results = time_what_is_asked(arguments);
  if (plot) {
    plot->write(as_svg(results, budget));
    plot->commit();
  }
  if (!plot || plot->name() != tools::standard_stream) print_results(arguments, results, budget);
  const bool is_in_budget =
      !(junit || arguments.has("--gate")) || passes_gate(results, budget, junit, verdict_stream(arguments));
  const bool is_as_fast = !baseline || keeps_up_with(*baseline, results);
  return is_in_budget && is_as_fast ? ExitStatus::fine : ExitStatus::finding;
}

}  // namespace

Command bench_command() {
  return {
      "bench",
      "Time many voices of any instrument, or a scenario stage by stage",
      {{"SCENARIO", "NAME|FILE", "Time this scenario; with --voices or --sound, time one of its instruments"},
       {"--seed", "N", "The scenario's seed"},
       set_option(),
       {"--events", "FILE", "Play this event log in place of the simulation; - reads standard input"},
       {"--lenient", "", "Repair what is wrong in the event log, and say what was done"},
       {"--sim-only", "", "Time only the scenario's simulation"},
       {"--voices", "N,N,...", "The voice counts to time (default 1,2,4...4096)"},
       {"--sound", "NAME", "Time voices of this instrument: a built-in, or one from the scenario or --set"},
       {"--bright", "", "Give the voices bright tones, which cannot be computed at half rate"},
       {"--breakdown", "", "Also time each feature of a voice, and each effect"},
       {"--duration", "D", "The length of each run (default 2s, or the scenario's)"},
       {"--runs", "N", "The median of this many runs is reported (default 5)"},
       {"--threads", "N", "Threads for the synth (default 1)"},
       {"--block", "N", "Frames rendered at a time (default 256, as in a game; with -o 4096, as in render)"},
       {"--simd", "TARGET", "Use this instruction set, such as SSE4"},
       {"--budget", "SHARE", "Say how many voices fit in this share of a core (default 10%)"},
       {"--slowdown", "X", "For the budget: the device is this many times slower"},
       {"--gate", "", "Exit with 1 if the 99th-percentile block is over the budget"},
       {"--junit", "FILE", "Apply the gate, and write its verdicts as JUnit XML"},
       {"--json", "", "Print JSON in place of the table"},
       {"--csv", "", "Print CSV in place of the table"},
       {"--plot", "FILE.svg", "Also draw the block times against the voices"},
       {"--baseline", "FILE", "Exit with 1 if slower than this output of --json, beyond the noise"},
       {"-o,--output", "FILE.wav", "Also write the audio"},
       format_option()},
      {"bench --budget 10% --slowdown 4 --plot voices.svg", "bench --voices 128 --breakdown",
       "bench --voices 128 --duration 10s -o load.wav", example("bench", "--duration 5m"),
       "bench harbour.yaml --voices 150 --sound bell",
       "bench harbour.yaml --events game.events.jsonl --budget 5% --gate --junit bench.xml"},
      run_bench};
}

}  // namespace crosstown::cli
