#include <fmt/format.h>

#include "command.hpp"
#include "console.hpp"
#include "editor/starter.hpp"

namespace crosstown::cli {

namespace {

ExitStatus run_new(const Arguments& arguments) {
  using editor::Starter;
  std::filesystem::path base = *arguments.text("NAME");
  if (base.extension() == ".yaml" || base.extension() == ".lua") base.replace_extension();
  const Starter starter = arguments.get("--starter", parse_enum<Starter>).value_or(Starter::city);
  const std::vector<std::string> paths = editor::write_starter(starter, base, print_warning);
  fmt::print("Wrote {}. Hear {} with:\n  crosstown render {}{}\n", fmt::join(paths, " and "),
             paths.size() > 1 ? "them" : "it", paths.front(),
             starter == Starter::city ? " --duration 3m" : "");
  return ExitStatus::fine;
}

}  // namespace

Command new_command() {
  return {"new",
          "Write a commented scenario to start from, with help for your editor",
          {{"NAME", "WORD", "Names NAME.yaml, and the script or event log that goes with it", false, true},
           {"--starter", "KIND",
            "A city (the default), a written piece, or a score for another game: city, piece or game"}},
          {"new harbour", "new waltz --starter piece"},
          run_new};
}

}  // namespace crosstown::cli
