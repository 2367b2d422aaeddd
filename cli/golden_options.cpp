#include "golden_options.hpp"

#include "console.hpp"
#include "shared_options.hpp"

namespace crosstown::cli {

std::vector<Option> golden_options(const std::vector<Option>& more) {
  std::vector<Option> options{
      {"DIR", "FOLDER", "Holds a folder a case, each with a case.yaml. Default: golden"},
      {"--case", "NAME", "Only this case; may be repeated", true},
      {"--jobs", "N", "Cases run at once. Default: one a core"}};
  options.insert(options.end(), more.begin(), more.end());
  return options;
}

pipeline::GoldenRequest golden_request(const Arguments& arguments) {
  pipeline::GoldenRequest request{.cases = arguments.all("--case")};
  request.folder = output_path(arguments, "DIR").value_or(request.folder);
  request.jobs = job_count(arguments);
  return request;
}

ExitStatus print_verdicts(const std::vector<analysis::Verdict>& verdicts) {
  using Kind = analysis::Verdict::Kind;
  for (const analysis::Verdict& verdict : verdicts) {
    if (verdict.kind == Kind::error) print_error(fmt::format("{}: {}", verdict.name, verdict.headline));
    if (verdict.kind == Kind::different) fmt::print("{}, {}\n", verdict.name, verdict.headline);
    for (const std::string& line : verdict.details) fmt::print("    {}\n", line);
  }
  const Kind worst = std::ranges::max(verdicts, {}, &analysis::Verdict::kind).kind;
  return worst == Kind::error ? ExitStatus::error
                              : (worst == Kind::same ? ExitStatus::fine : ExitStatus::finding);
}

}  // namespace crosstown::cli
