#include "explore/explore.hpp"

#include <fmt/format.h>

#include "console.hpp"
#include "core/numbers.hpp"
#include "shared_options.hpp"

namespace crosstown::cli {

namespace {

explore::ExploreRequest explore_request(const Arguments& arguments) {
  constexpr int most_searches = 100'000;
  const auto parse_some_time = [](const std::string& text) {
    const Micros time = parse_time(text);
    if (time < one_second) fail("expected at least 1s, not {}", in_quotes(text));
    return time;
  };
  explore::ExploreRequest request{.scenario = *arguments.text("SCENARIO"),
                                  .assignments = arguments.all("--set"),
                                  .logs = arguments.all("--from"),
                                  .budget = arguments.get("--budget", parse_some_time),
                                  .length = arguments.get("--duration", parse_some_time),
                                  .shard = arguments.get("--shard", batch::parse_shard),
                                  .jobs = job_count(arguments),
                                  .output = output_path(arguments),
                                  .goldens = output_path(arguments, "--cover")};
  request.seed = arguments.get("--seed", parse_seed).value_or(request.seed);
  request.searches = whole_option(arguments, "--searches", 1, most_searches).value_or(request.searches);
  if (request.output == tools::standard_stream || request.goldens == tools::standard_stream)
    fail("explore writes many files; name a folder in place of -");
  if (request.shard) refuse_options(arguments, {"--cover"}, "with --shard");
  if (request.shard && request.shard->count > request.searches)
    fail("--shard: {} searches cannot be shared among {} shards; give more --searches", request.searches,
         request.shard->count);
  return request;
}

ExitStatus run_explore(const Arguments& arguments) {
  const explore::ExploreRequest request = explore_request(arguments);
  std::optional<tools::OutputFile> junit;
  if (const auto path = output_path(arguments, "--junit")) junit.emplace(*path);
  const explore::Exploration result = explore::explore(request, print_warning, show_runs_done);
  clear_progress();
  fmt::print("{}", arguments.has("--json") ? explore::json_of(result) : explore::text_of(result));
  if (junit) {
    junit->write(explore::junit_of(result));
    junit->commit();
  }
  return result.findings.empty() ? ExitStatus::fine : ExitStatus::finding;
}

}  // namespace

Command explore_command() {
  return {
      "explore",
      "Search the ways through a score for dead ends, silences, clashes and other faults",
      {scenario_option(),
       set_option(),
       {"--from", "LOG", "A real game's event log to start from", true},
       {"--seed", "N", "Of the search. Default: 1"},
       {"--searches", "N", "How many separate searches to make. Default: 4"},
       {"--budget", "D", "The music that each search plays. Default: 80 play-throughs, or 3 with a city"},
       {"--duration", "D", "Of one play-through. Default: 90s; with a city 10m, or 40m if it has sections"},
       {"-o,--output", "DIR", "Gets a case for each finding. Default: SCENARIO-findings"},
       {"--cover", "DIR", "Add to this folder of goldens the cases that would cover the rest"},
       {"--json", "", "Print JSON in place of the text"},
       {"--junit", "FILE", "Also write the findings as JUnit XML"},
       {"--shard", "I/N", "Make only every Nth search, from the Ith; I counts from 1"},
       {"--jobs", "N", "Searches made at once. Default: one a core"}},
      {"explore quest", "explore harbour.yaml --from game.events.jsonl --junit explore.xml --cover golden"},
      run_explore};
}

}  // namespace crosstown::cli
