#include <fmt/format.h>

#include "console.hpp"
#include "dsp/simd.hpp"
#include "goldens/case_trials.hpp"
#include "shared_options.hpp"

namespace crosstown::cli {
namespace {

void print_coverage(const tools::GoldenRequest& request) {
  for (const auto& [scenario, coverage] : tools::coverage_of(request)) {
    if (!coverage.written.empty())
      fmt::print("The cases of {} cover:\n    {}\n", printable(scenario),
                 fmt::join(coverage.lines(), "\n    "));
  }
}

ExitStatus run_check(const Arguments& arguments) {
  tools::GoldenRequest request = golden_request(arguments);
  request.audio = audio_options(arguments);
  request.keep = output_path(arguments, "--keep");
  if (const auto target = arguments.text("--simd")) dsp::use_simd_target(*target);
  std::optional<tools::OutputFile> junit;
  if (const auto path = output_path(arguments, "--junit")) junit.emplace(*path);

  const auto verdicts = tools::check_goldens(request, console_messages());
  const ExitStatus status = print_verdicts(verdicts);
  if (arguments.has("--coverage") && status != ExitStatus::error) print_coverage(request);
  const bool needs_advice =
      status == ExitStatus::finding && std::ranges::any_of(verdicts, [](const tools::Verdict& verdict) {
        return verdict.kind == tools::Verdict::Kind::different && !verdict.has_advice;
      });
  fmt::print("{} of {} cases match their goldens.{}\n",
             std::ranges::count(verdicts, tools::Verdict::Kind::same, &tools::Verdict::kind), verdicts.size(),
             needs_advice ? " If the change is meant, run: crosstown accept" : "");
  if (!junit) return status;
  junit->write(junit_xml(verdicts, "golden"));
  junit->commit();
  return status;
}

}  // namespace

Command check_command() {
  return {"check",
          "Render the golden cases and say what has changed in the music",
          with_synth_options(golden_options(
              {{"--junit", "FILE", "Also write the verdicts as JUnit XML"},
               {"--coverage", "",
                "Also say which sections, transitions, signals, phrases and clips no case plays"},
               {"--keep", "DIR", "Leave each failed case's render, residual and picture here"},
               {"--simd", "TARGET", fmt::format("Force one of: {}", fmt::join(dsp::simd_targets(), " "))}})),
          {"check", "check music/golden --junit golden.xml --keep failures"},
          run_check};
}

}  // namespace crosstown::cli
