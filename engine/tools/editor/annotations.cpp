#include "editor/annotations.hpp"

#include <fmt/format.h>
#include <cctype>
#include <map>

#include "editor/outline.hpp"
#include "script/lua_script.hpp"

namespace crosstown::editor {

namespace {

std::string capitalised(std::string name) {
  name.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(name.front())));
  return name;
}

/// Numbers are left open to text, since a script may write "3/4" or "60%" as a scenario does.
std::string field_type(const Declaration& key) {
  using Kind = Declaration::Kind;
  std::vector<std::string> types;
  for (const std::string_view choice : key.choices) types.push_back(fmt::format("\"{}\"", choice));
  if (key.kind == Kind::flag) return "boolean";
  if (key.kind != Kind::choice) types.emplace_back("number|string");
  if (key.is_list || !key.keys.empty()) types.emplace_back("table");
  return fmt::format("{}", fmt::join(types, "|"));
}

std::string keys_class(const std::string& name, const std::vector<Declaration>& keys, bool is_handed) {
  std::string text = fmt::format("\n---@class {}\n", name);
  for (const Declaration& key : keys) {
    const bool is_plain_number = is_handed && key.range;
    text += fmt::format("---@field {}{} {} {} {}.\n", key.key, is_handed && !key.is_optional ? "" : "?",
                        is_plain_number ? "number" : field_type(key), key.help, values_in_words(key));
  }
  return text;
}

/// A method's own object comes first, and each takes a table of its own class.
std::string function_type(std::string signature, const std::string& self, const std::string& keys) {
  for (std::size_t at = signature.find("Keys"); at != std::string::npos;
       at = signature.find("Keys", at + keys.size()))
    signature.replace(at, 4, keys);
  if (!self.empty()) signature.insert(1, fmt::format("self: {}{}", self, signature[1] == ')' ? "" : ", "));
  return "fun" + signature;
}

}  // namespace

std::string script_annotations() {
  std::map<std::string, std::string> fields;
  std::string tables;
  for (const Declaration& member : script::api_declarations()) {
    const std::size_t mark = member.key.find_first_of(".:");
    const bool is_hook = mark == std::string::npos;
    const std::string owner = is_hook ? "Hooks" : capitalised(member.key.substr(0, mark));
    const std::string name = member.key.substr(mark + 1);
    const std::string keys = fmt::format("{}.{}", owner, name);
    if (!member.keys.empty()) tables += keys_class(keys, member.keys, is_hook);
    const std::string type = member.value.starts_with('(')
                                 ? function_type(member.value, is_hook ? "" : owner, keys)
                                 : member.value;
    fields[owner] += fmt::format("---{}\n---@field {}{} {}\n", member.help, name, is_hook ? "?" : "", type);
  }
  fields["Rhythm"] +=
      "---@field steps number[] The beats from each onset to the next.\n"
      "---@field offset number The beats before the first onset.\n";
  std::string text =
      "---@meta\n-- What a Crosstown script is handed. \"crosstown schema --lua\" writes this file.\n"
      "-- Put the line \"---@type Hooks\" above the table that your script returns.\n";
  for (const auto& [owner, lines] : fields) text += fmt::format("\n---@class {}\n{}", owner, lines);
  return text + tables +
         "\n---Raises a number to a power, alike on every machine.\n---@param base number\n"
         "---@param power number\n---@return number\nfunction math.pow(base, power) end\n";
}

}  // namespace crosstown::editor
