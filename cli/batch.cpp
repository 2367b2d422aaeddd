#include "batch/statistics.hpp"
#include "batch/sweep.hpp"
#include "console.hpp"
#include "shared_options.hpp"

namespace crosstown::cli {

namespace {

batch::BatchRequest batch_request(const Arguments& arguments) {
  batch::BatchRequest request{.scenarios = arguments.all("SCENARIO"),
                              .seeds = *arguments.get("--seeds", batch::parse_seeds),
                              .assignments = arguments.all("--set"),
                              .duration = arguments.get("--duration", events::parse_duration),
                              .folder = *output_path(arguments),
                              .shard = arguments.get("--shard", batch::parse_shard).value_or(batch::Shard{}),
                              .jobs = job_count(arguments)};
  if (request.folder == tools::standard_stream)
    fail("a batch writes many files; name a folder in place of -");
  const auto parse_type = [](const std::string& text) {
    return tools::container_of((text.starts_with('.') ? "run" : "run.") + text);
  };
  if (const auto type = arguments.get("--type", parse_type)) request.audio = type;
  if (arguments.has("--no-audio")) {
    refuse_options(arguments, {"--type"}, "with --no-audio");
    request.audio.reset();
  }
  return request;
}

std::optional<batch::Ranking> chosen_ranking(const Arguments& arguments) {
  std::optional<batch::Ranking> ranking = arguments.get("--rank", batch::parse_ranking);
  if (!ranking) refuse_options(arguments, {"--pick"}, "without --rank");
  if (ranking && ranking->measures.front() == batch::Measure::loudness && arguments.has("--no-audio"))
    fail("--rank: there is no loudness with --no-audio");
  return ranking;
}

void print_alike(std::span<const batch::Profile> profiles) {
  for (const batch::Pair& pair : batch::pairs_of(profiles)) {
    if (!pair.is_alike()) return;
    fmt::print("Too much alike: {} and {} differ by {:.2f} of the spread between seeds\n",
               printable(pair.a->entrant->stem), printable(pair.b->entrant->stem), pair.distance);
  }
}

ExitStatus run_batch(const Arguments& arguments) {
  const std::optional<batch::Ranking> ranking = chosen_ranking(arguments);
  const int most = whole_option(arguments, "--pick", 1, limits::batch_runs).value_or(limits::batch_runs);
  batch::Sweep sweep(batch_request(arguments), {console_messages(), print_error, show_runs_done});
  const batch::Counts counts = sweep.run();
  const std::vector<std::filesystem::path> files = sweep.sum_up(ranking.has_value());
  clear_progress();

  const std::vector<batch::Profile> profiles = batch::profiles_of(sweep.records());
  for (const batch::Profile& profile : profiles) {
    if (ranking) fmt::print("{}\n", batch::ranked_table(profile, *ranking, most));
  }
  print_alike(profiles);
  fmt::print("Runs: {} made, {} already there, {} failed\n", counts.made, counts.kept, counts.failed);
  for (const auto& file : files) fmt::print("  {}\n", file.string());
  if (files.empty()) fmt::print("The tables are left to the last shard that ends.\n");
  return counts.failed > 0 ? ExitStatus::error : ExitStatus::fine;
}

}  // namespace

Command batch_command() {
  return {"batch",
          "Render scenarios over many seeds, and tabulate, rank and compare them",
          {{"SCENARIO", "NAME|FILE", "One or more built-in names or YAML files", true, true},
           {"--seeds", "A..B", "Both ends included; or a list such as 1..5,9", false, true},
           {"-o,--output", "DIR", "Gets each run's files and summary.csv. Runs already there are kept", false,
            true},
           duration_option(),
           set_option(),
           {"--no-audio", "", "Leave out the audio, and with it the loudness"},
           {"--type", "T", "Of the audio: wav (the default), flac, ogg, opus or mp3"},
           {"--rank", "ORDER", "List each scenario's seeds: calmest, busiest, low:COLUMN or high:COLUMN"},
           {"--pick", "N", "List only the first N"},
           {"--shard", "I/N", "Make only every Nth run, from the Ith; I counts from 1"},
           {"--jobs", "N", "Runs made at once. Default: one a core"}},
          {example("batch", "--seeds 1..40 --duration 3m --no-audio -o sweep --rank calmest --pick 5"),
           example("batch", "harbour.yaml --seeds 1..10 --type ogg -o pair")},
          run_batch};
}

}  // namespace crosstown::cli
