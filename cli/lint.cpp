#include "lint/lint.hpp"

#include <fmt/format.h>

#include "console.hpp"
#include "files/output_file.hpp"
#include "shared_options.hpp"

namespace crosstown::cli {

namespace {

ExitStatus run_lint(const Arguments& arguments) {
  std::optional<tools::OutputFile> picture;
  if (const auto name = output_path(arguments, "--draw")) {
    if (!same_name(name->extension().string(), ".svg"))
      fail("--draw: the picture is SVG, so its name must end in .svg");
    picture.emplace(*name);
  }
  const lint::LintResult result =
      lint::lint({*arguments.text("SCENARIO"), arguments.all("--set")}, picture.has_value(), print_warning);
  if (picture) {
    picture->write(result.picture);
    picture->commit();
  }
  fmt::print("{}\n", result.information);
  for (const lint::Finding& finding : result.findings)
    fmt::print("Finding: {}\n  Cure: {}\n", finding.fault, fmt::join(finding.cures, "; or "));
  if (!result.findings.empty()) return ExitStatus::finding;
  fmt::print("No findings.\n");
  return ExitStatus::fine;
}

}  // namespace

Command lint_command() {
  return {"lint",
          "Find stalled harmony, sections that never play, notes out of range and script faults",
          {scenario_option(), set_option(), {"--draw", "FILE.svg", "Also draw the chord network"}},
          {example("lint", "--draw network.svg"), "lint harbour.yaml --set music.common_tones=5"},
          run_lint};
}

}  // namespace crosstown::cli
