#include "import/import.hpp"

#include "console.hpp"
#include "core/numbers.hpp"
#include "files/output_file.hpp"
#include "import/cue.hpp"
#include "shared_options.hpp"

namespace crosstown::cli {
namespace {

ExitStatus run_cue_import(const Arguments& arguments, const std::filesystem::path& song) {
  refuse_options(arguments, {"--from", "--duration"}, "with a MIDI file");
  const std::filesystem::path output = output_path(arguments).value_or(song.stem().string() + ".yaml");
  const std::string account =
      tools::import_cue({song, output_path(arguments, "--soundfont"), output}, print_warning);
  if (output != tools::standard_stream) fmt::print("{}\n  {}\n", account, printable(output.string()));
  return ExitStatus::fine;
}

ExitStatus run_import(const Arguments& arguments) {
  const std::filesystem::path input = *output_path(arguments, "FILE");
  if (find_name(input.extension().string(), name_array(".mid", ".midi", ".rmi", ".kar", ".smf")))
    return run_cue_import(arguments, input);
  refuse_options(arguments, {"--soundfont"}, "with traffic; a MIDI file's name ends in .mid");
  const sumo::Excerpt excerpt{input, arguments.get("--from", parse_time),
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
      "Turn a MIDI file into a scenario, or the traffic of Eclipse SUMO into an event log",
      {{"FILE", "FILE", "A cue whose name ends in .mid, or what sumo --fcd-output wrote, plain or gzipped",
        false, true},
       {"--soundfont", "FILE", "Play the cue on this SF2 or SF3 file, in place of the built-in sounds"},
       {"--from", "TIME", "Where to begin, on SUMO's clock: 300, 5m or 7:30:00. Default: the first vehicle"},
       {"--duration", "D", "90, 90s, 2.5m, 1:30 or 1h. Default: to the end of the data"},
       {"-o,--output", "NAME",
        "A .yaml for a cue, or an .events.jsonl. - writes standard output. Default: named after the input"}},
      {"import theme.mid -o theme.yaml", "import fcd.xml -o town.events.jsonl",
       "import fcd.xml.gz --from 5m --duration 3m"},
      run_import};
}

}  // namespace crosstown::cli
