#include <algorithm>
#include <array>
#include <filesystem>

#include "command.hpp"
#include "files/output_file.hpp"
#include "scenario/built_in.hpp"
#include "scenario/scenario.hpp"

namespace crosstown::cli {
namespace {

/// In single quotes YAML takes everything as text, and a quote is written twice.
std::string yaml_text(const std::string& text) {
  std::string quoted = "'";
  for (const char letter : text) quoted += letter == '\'' ? "''" : std::string(1, letter);
  return quoted + "'";
}

ExitStatus run_new(const Arguments& arguments) {
  std::filesystem::path base = *arguments.text("NAME");
  if (base.extension() == ".yaml" || base.extension() == ".lua") base.replace_extension();
  const std::string name = base.filename().string();
  if (name.empty() || std::ranges::any_of(name, [](unsigned char letter) { return letter < ' '; }))
    fail("{} cannot name a city; try a word such as harbour", in_quotes(base.string()));
  const std::array paths{base.string() + ".yaml", base.string() + ".lua"};
  std::error_code ignored;
  for (const std::string& path : paths) {
    if (exists(std::filesystem::symlink_status(path, ignored)))
      fail("{} already exists, and is left as it is", in_quotes(path));
  }
  tools::OutputFile yaml(paths[0]);
  tools::OutputFile lua(paths[1]);
  yaml.write(fmt::format("edition: {}\nname: {}\nscript: {}\n{}", scenario::latest_edition, yaml_text(name),
                         yaml_text(name + ".lua"), scenario::built_in_file("starter/city.yaml")));
  lua.write(scenario::built_in_file("starter/city.lua"));
  tools::OutputFile::commit(std::array{&yaml, &lua});
  fmt::print("Wrote {0} and {1}. Hear them with:\n  crosstown render {0} --duration 3m\n", paths[0],
             paths[1]);
  return ExitStatus::fine;
}

}  // namespace

Command new_command() {
  return {"new",
          "Write a commented scenario and script to start from",
          {{"NAME", "WORD", "Names NAME.yaml and NAME.lua", false, true}},
          {"new harbour"},
          run_new};
}

}  // namespace crosstown::cli
