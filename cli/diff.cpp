#include <cmath>

#include "console.hpp"
#include "diff/render_diff.hpp"
#include "shared_options.hpp"

namespace crosstown::cli {
namespace {

ExitStatus run_diff(const Arguments& arguments) {
  std::optional<double> tolerance = number_option(arguments, "--tolerance", {-300, 300});
  if (tolerance) tolerance = -std::abs(*tolerance);
  const tools::RenderDifference difference =
      tools::compare_renders(*arguments.text("A"), *arguments.text("B"), tolerance, print_warning);
  for (const std::string& line :
       arguments.has("--json") ? std::vector{difference.json()} : difference.lines())
    fmt::print("{}\n", line);
  return difference.is_same() ? ExitStatus::fine : ExitStatus::finding;
}

}  // namespace

Command diff_command() {
  return {"diff",
          "Say how two renders, or any two audio files, differ",
          {{"A", "FILE", "The earlier one, by its audio or its .timing.jsonl", false, true},
           {"B", "FILE", "The later one", false, true},
           {"--tolerance", "DB",
            "Count an audio residual this far under full scale as none, such as -90. Default: exact"},
           {"--json", "", "Print JSON in place of the text"}},
          {"diff before.wav after.wav", "diff master.wav master.flac --tolerance -90 --json"},
          run_diff};
}

}  // namespace crosstown::cli
