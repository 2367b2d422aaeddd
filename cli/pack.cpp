#include "command.hpp"
#include "console.hpp"
#include "files/inputs.hpp"
#include "files/output_file.hpp"
#include "scenario/packing.hpp"
#include "shared_options.hpp"

namespace crosstown::cli {

namespace {

ExitStatus run_pack(const Arguments& arguments) {
  const std::string scenario = *arguments.text("SCENARIO");
  const std::filesystem::path name = output_path(arguments).value_or(
      std::filesystem::path(scenario).stem().string() + std::string(pack_extension));
  if (name.extension() != pack_extension) fail("the name of a pack must end in {}", pack_extension);
  const Pack pack =
      scenario::pack_of(scenario, arguments.all("--with"), print_warning, tools::inputs().with_new_record());
  tools::OutputFile file(name);
  file.write(bytes_of(pack));
  file.commit();
  fmt::print("{} holds:\n", printable(name.string()));
  for (const auto& held : pack.files) fmt::print("  {}\n", printable(held.first));
  return ExitStatus::fine;
}

}  // namespace

Command pack_command() {
  return {"pack",
          "Put a scenario and all that it reads into one file, for a game to ship",
          {{"SCENARIO", "FILE", "A YAML file", false, true},
           {"--with", "FILE",
            "A scenario that the game will change to, by its path from the first; may be repeated", true},
           {"-o,--output", "NAME.crosstown", "Default: the scenario's name"}},
          {"pack harbour.yaml --with storm.yaml", "render harbour.crosstown"},
          run_pack};
}

}  // namespace crosstown::cli
