#include "command.hpp"
#include "scenario/built_in.hpp"
#include "scenario/scenario.hpp"

namespace crosstown::cli {
namespace {

ExitStatus run_list(const Arguments& /*arguments*/) {
  for (const scenario::BuiltIn& built_in : scenario::built_ins()) {
    fmt::print("{:<17} {}\n", built_in.name, scenario::load(std::string(built_in.name)).description);
  }
  return ExitStatus::fine;
}

}  // namespace

Command list_command() { return {"list", "Name the built-in scenarios", {}, {"list"}, run_list}; }

}  // namespace crosstown::cli
