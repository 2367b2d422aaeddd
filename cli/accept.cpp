#include "console.hpp"
#include "shared_options.hpp"

namespace crosstown::cli {
namespace {

ExitStatus run_accept(const Arguments& arguments) {
  const tools::GoldenRequest request = golden_request(arguments);
  const auto verdicts = tools::accept_goldens(request, console_messages());
  const ExitStatus status = print_verdicts(verdicts);
  fmt::print("{} of {} cases accepted as they now are.\n",
             std::ranges::count(verdicts, tools::Verdict::Kind::different, &tools::Verdict::kind),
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
