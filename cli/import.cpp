#include "import/import.hpp"

#include "console.hpp"
#include "core/numbers.hpp"
#include "files/output_file.hpp"
#include "shared_options.hpp"

namespace crosstown::cli {
namespace {

ExitStatus run_import(const Arguments& arguments) {
  const sumo::Excerpt excerpt{*output_path(arguments, "FCD"), arguments.get("--from", parse_time),
                              arguments.get("--duration", parse_length)};
  const auto result = sumo::import_traffic(excerpt, output_path(arguments), print_warning);
  if (result.file == tools::standard_stream) return ExitStatus::fine;
  fmt::print("{} of traffic, {} trips, on {} by {} tiles of {:.0f} m\n", clock_text(result.length),
             result.trips, result.map.width, result.map.height, result.metres_per_tile);
  fmt::print("{} events, {} requests, {} deliveries\n  {}\n", result.tally.events, result.tally.requests,
             result.tally.deliveries, result.file.string());
  return ExitStatus::fine;
}

}  // namespace

Command import_command() {
  return {
      "import",
      "Turn the traffic of Eclipse SUMO into an event log",
      {{"FCD", "FILE", "What sumo --fcd-output wrote, plain or gzipped", false, true},
       {"--from", "TIME", "Where to begin, on SUMO's clock: 300, 5m or 7:30:00. Default: the first vehicle"},
       {"--duration", "D", "90, 90s, 2.5m, 1:30 or 1h. Default: to the end of the data"},
       {"-o,--output", "NAME.events.jsonl", "- writes standard output. Default: named after the input"}},
      {"import fcd.xml -o town.events.jsonl", "import fcd.xml.gz --from 5m --duration 3m"},
      run_import};
}

}  // namespace crosstown::cli
