#include "console.hpp"
#include "shared_options.hpp"

namespace crosstown::cli {
namespace {

ExitStatus run_accept(const Arguments& arguments) {
  tools::GoldenRequest request = golden_request(arguments);
  request.is_audio_only = arguments.has("--audio-only");
  const auto verdicts = tools::accept_goldens(request, console_messages());
  const ExitStatus status = print_verdicts(verdicts);
  fmt::print("{} of {} cases accepted as they now are.\n",
             std::ranges::count(verdicts, tools::Verdict::Kind::different, &tools::Verdict::kind),
             verdicts.size());
  const bool has_left_some =
      std::ranges::count(verdicts, tools::Verdict::Kind::refused, &tools::Verdict::kind) > 0;
  return status == ExitStatus::error || has_left_some ? status : ExitStatus::fine;
}

}  // namespace

Command accept_command() {
  return {"accept",
          "Write the goldens from the music as it is now, and say what changed",
          golden_options(
              {{"--audio-only", "", "Accept only the cases whose notes are unchanged, as after an upgrade"}}),
          {"accept --case busy", "accept --audio-only"},
          run_accept};
}

}  // namespace crosstown::cli
