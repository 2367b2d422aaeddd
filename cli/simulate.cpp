#include "render/simulate.hpp"

#include "console.hpp"
#include "core/numbers.hpp"
#include "render/stopwatch.hpp"
#include "shared_options.hpp"

namespace crosstown::cli {
namespace {

ExitStatus run_simulate(const Arguments& arguments) {
  const tools::Stopwatch stopwatch;
  const auto result = tools::simulate(session_request(arguments), output_path(arguments), console_observer());
  const double elapsed = stopwatch.elapsed_seconds();
  clear_progress();
  if (result.file == tools::standard_stream) return ExitStatus::fine;
  fmt::print("{} of play in {:.2f} s, {:.0f} times real time\n", clock_text(result.length), elapsed,
             in_seconds(result.length) / elapsed);
  fmt::print("{} events, score {}{}\n  {}\n", result.events, result.score,
             result.game_over ? ", game over" : "", result.file.string());
  return ExitStatus::fine;
}

}  // namespace

Command simulate_command() {
  return {"simulate",
          "Play a city with no music and write its event log",
          session_options({{"-o,--output", "NAME.events.jsonl",
                            "- writes standard output. Default: SCENARIO-SEED.events.jsonl"}}),
          {example("simulate", "--seed 7 --duration 3m -o game.events.jsonl")},
          run_simulate};
}

}  // namespace crosstown::cli
