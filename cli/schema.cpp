#include "editor/schema.hpp"
#include "command.hpp"
#include "editor/annotations.hpp"
#include "editor/reference.hpp"

namespace crosstown::cli {

namespace {

ExitStatus run_schema(const Arguments& arguments) {
  const bool is_for_scripts = arguments.has("--lua");
  if (arguments.has("--markdown"))
    fmt::print("{}", is_for_scripts ? editor::script_page() : editor::keys_page());
  else fmt::print("{}", is_for_scripts ? editor::script_annotations() : editor::scenario_schema());
  return ExitStatus::fine;
}

}  // namespace

Command schema_command() {
  return {"schema",
          "Print the JSON Schema of a scenario, for your editor",
          {{"--lua", "", "Print the annotations for scripts instead"},
           {"--markdown", "", "Print either as tables to read"}},
          {"schema > crosstown.schema.json", "schema --lua > crosstown.d.lua"},
          run_schema};
}

}  // namespace crosstown::cli
