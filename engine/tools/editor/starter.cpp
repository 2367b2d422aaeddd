#include "editor/starter.hpp"

#include <algorithm>
#include <deque>

#include "editor/annotations.hpp"
#include "editor/schema.hpp"
#include "files/inputs.hpp"
#include "files/output_file.hpp"
#include "scenario/built_in.hpp"
#include "scenario/scenario.hpp"

namespace crosstown::editor {

namespace {

constexpr std::string_view schema_file = "crosstown.schema.json";

// Scripts have none of these libraries.
constexpr std::string_view lua_settings = R"({
  "runtime.version": "Lua 5.4",
  "runtime.builtin": {"coroutine": "disable", "debug": "disable", "io": "disable", "os": "disable", "package": "disable"}
}
)";

struct NewFile {
  std::string path;
  std::string text;
};

/// In single quotes YAML takes everything as text, and a quote is written twice.
std::string yaml_text(const std::string& text) {
  std::string quoted = "'";
  for (const char letter : text) quoted += letter == '\'' ? "''" : std::string(1, letter);
  return quoted + "'";
}

bool is_taken(const std::string& path) {
  std::error_code ignored;
  return exists(std::filesystem::symlink_status(path, ignored));
}

std::vector<NewFile> scenario_files(Starter starter, const std::filesystem::path& base) {
  const std::string name = base.filename().string();
  const auto text_of_starter = [&](std::string_view extension) {
    return std::string(scenario::built_in_file(fmt::format("starter/{}{}", name_of(starter), extension)));
  };
  std::vector<NewFile> files{
      {base.string() + ".yaml",
       fmt::format("# yaml-language-server: $schema=./{}\nname: {}\n", schema_file, yaml_text(name))}};
  const auto add = [&](std::string_view key, const std::string& extension) {
    files.front().text += fmt::format("{}: {}\n", key, yaml_text(name + extension));
    files.push_back({base.string() + extension, text_of_starter(extension)});
  };
  if (starter == Starter::city) add("script", ".lua");
  if (starter == Starter::game) add("events", ".events.jsonl");
  files.front().text += text_of_starter(".yaml");
  return files;
}

void add_editor_files(const std::filesystem::path& folder, std::vector<NewFile>& files, const Warn& warn) {
  const auto add = [&](std::string_view name, const std::string& text, std::string_view command) {
    const std::string path = (folder / name).string();
    if (!is_taken(path)) return files.push_back({path, text});
    std::error_code ignored;
    if (!command.empty() && (!std::filesystem::is_regular_file(path, ignored) ||
                             tools::inputs().read_start(path, text.size() + 1) != text))
      warn(fmt::format("{} is left as it is, though it differs from what \"crosstown {}\" prints",
                       in_quotes(path), command));
  };
  add(schema_file, scenario_schema(), "schema");
  add("crosstown.d.lua", script_annotations(), "schema --lua");
  add(".luarc.json", std::string(lua_settings), "");
}

}  // namespace

std::vector<std::string> write_starter(Starter starter, const std::filesystem::path& base, const Warn& warn) {
  const std::string name = base.filename().string();
  if (name.empty() || name == "crosstown.d" ||
      std::ranges::any_of(name, [](unsigned char letter) { return letter < ' '; }))
    fail("{} cannot name a city; try a word such as harbour", in_quotes(base.string()));
  std::vector<NewFile> files = scenario_files(starter, base);
  std::vector<std::string> paths;
  for (const NewFile& file : files) {
    if (is_taken(file.path)) fail("{} already exists, and is left as it is", in_quotes(file.path));
    paths.push_back(file.path);
  }
  add_editor_files(base.parent_path(), files, warn);
  std::deque<tools::OutputFile> owned;
  std::vector<tools::OutputFile*> outputs;
  for (const NewFile& file : files) {
    outputs.push_back(&owned.emplace_back(file.path));
    outputs.back()->write(file.text);
  }
  tools::OutputFile::commit(outputs);
  return paths;
}

}  // namespace crosstown::editor
