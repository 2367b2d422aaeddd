#include "console.hpp"
#include "golden_options.hpp"

namespace crosstown::cli {
namespace {

ExitStatus run_accept(const Arguments& arguments) {
  const pipeline::GoldenRequest request = golden_request(arguments);
  const auto verdicts = pipeline::accept_goldens(request, console_messages());
  const ExitStatus status = print_verdicts(verdicts);
  fmt::print("{} of {} cases accepted as they now are.\n",
             std::ranges::count(verdicts, analysis::Verdict::Kind::different, &analysis::Verdict::kind),
             verdicts.size());
  return status == ExitStatus::error ? status : ExitStatus::fine;
}

}  // namespace

Command accept_command() {
  return {"accept",
          "Write the goldens from the music as it is now, and say what changed",
          golden_options({}),
          {"accept --case busy"},
          run_accept};
}

}  // namespace crosstown::cli
