#include "editor/show.hpp"
#include "command.hpp"
#include "console.hpp"
#include "files/inputs.hpp"
#include "shared_options.hpp"

namespace crosstown::cli {

namespace {

ExitStatus run_show(const Arguments& arguments) {
  fmt::print("{}", editor::shown(scenario::load(tools::inputs(), *arguments.text("SCENARIO"),
                                                arguments.all("--set"), print_warning)));
  return ExitStatus::fine;
}

}  // namespace

Command show_command() {
  return {"show",
          "Print every key in force as YAML, and where each value came from",
          {scenario_option(), set_option()},
          {example("show", "--set music.tempo=90")},
          run_show};
}

}  // namespace crosstown::cli
