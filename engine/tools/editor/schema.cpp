#include "editor/schema.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cctype>
#include <map>
#include <nlohmann/json.hpp>

#include "composer/parameters.hpp"
#include "core/types.hpp"
#include "editor/outline.hpp"

namespace crosstown::editor {

namespace {

using Json = nlohmann::ordered_json;
using Kind = Declaration::Kind;

/// Matches the name as the reader does: in any case, and with space, '-' and '_' alike.
std::string name_pattern(std::string_view name) {
  std::string pattern;
  for (const unsigned char letter : name) {
    if (std::isalpha(letter) != 0)
      pattern += fmt::format("[{:c}{:c}]", std::toupper(letter), std::tolower(letter));
    else
      pattern += std::string_view(" -_").find(static_cast<char>(letter)) != std::string_view::npos
                     ? "[ _-]"
                     : fmt::format("[{:c}]", letter);
  }
  return pattern;
}

/// The texts that may stand for the value. Empty if any may, or none.
std::vector<std::string> text_patterns(const Declaration& key) {
  if (key.kind == Kind::text || key.kind == Kind::other) return {};
  std::vector<std::string_view> words = key.choices;
  if (key.kind == Kind::flag) words = {"true", "false", "yes", "no", "on", "off"};
  if (key.is_optional) words.emplace_back("none");
  std::vector<std::string> patterns = mapped(words, name_pattern);
  // Such as 3/4, 60%, 1:30 and 90s.
  if (key.kind == Kind::number || key.kind == Kind::whole) patterns.emplace_back("[-+.]*[0-9].*");
  return patterns;
}

Json types_of(const Declaration& key) {
  const bool is_group = key.kind == Kind::section || key.kind == Kind::table;
  const bool is_any_value = key.kind == Kind::text || key.kind == Kind::other;
  Json types = Json::array();
  if (is_group) types = Json::array({"object", "null"});
  if (key.kind == Kind::flag) types = Json::array({"boolean", "integer"});
  if (key.kind == Kind::whole) types = Json::array({"integer"});
  if (key.kind == Kind::number) types = Json::array({"number"});
  if (!is_group || key.is_optional) types.push_back("string");
  if (is_any_value) types.push_back("number");
  if (is_any_value) types.push_back("boolean");
  if (!is_group && (!key.keys.empty() || !key.rows.empty() || key.can_follow)) types.push_back("object");
  if (key.is_list) types.push_back("array");
  return types;
}

std::string hover_text(const Declaration& key) {
  if (key.kind == Kind::section && !key.is_list) return std::string(key.help);
  const std::string usual = default_of(key);
  return fmt::format("{}\n\n{}.{}", key.help, values_in_words(key),
                     usual.empty() ? "" : fmt::format(" The default is `{}`.", usual));
}

class SchemaWriter {
 public:
  Json whole(const Declaration& top) {
    Json schema{{"$schema", "http://json-schema.org/draft-07/schema#"},
                {"title", "Crosstown scenario"},
                {"type", "object"}};
    schema.update(keys_of(top, ""));
    schema["definitions"] = definitions_;
    return schema;
  }

 private:
  Json described(const Declaration& key, const std::string& path) {
    std::string plain = hover_text(key);
    std::erase(plain, '`');
    Json schema{{"description", plain}};
    if (const std::string usual = default_of(key);
        !usual.empty() && usual.find_first_of("[{'") == std::string::npos) {
      const Json parsed = Json::parse(usual, nullptr, false);
      schema["default"] = parsed.is_discarded() ? Json(usual) : parsed;
    }
    schema.update(value_of(key, path));
    return schema;
  }

  Json value_of(const Declaration& key, const std::string& path) {
    Json schema{{"type", types_of(key)}};
    if (key.range && (key.kind == Kind::number || key.kind == Kind::whole))
      schema.update({{"minimum", key.range->low}, {"maximum", key.range->high}});
    if (const auto patterns = text_patterns(key); !patterns.empty()) {
      schema["pattern"] = fmt::format("^({})$", fmt::join(patterns, "|"));
      schema["patternErrorMessage"] = fmt::format("Expected: {}.", values_in_words(key));
    }
    // The names are offered, and the pattern decides, since it also takes other spellings.
    if (!key.choices.empty())
      schema["anyOf"] = Json::array({shared({{"enum", key.choices}}, path + ".names"), Json::object()});
    if (key.can_follow)
      schema["allOf"] = Json::array({shared(keys_of(composer::follow_declaration(), "follow."), "follow")});
    else if (!key.keys.empty() || !key.rows.empty())
      schema["allOf"] = Json::array({shared(keys_of(key, path + "."), path)});
    if (key.is_list) {
      Declaration item = key;
      item.is_list = std::exchange(item.is_list_of_lists, false);
      schema["items"] = value_of(item, path);
    }
    return schema;
  }

  Json keys_of(const Declaration& section, const std::string& prefix) {
    Json properties = Json::object();
    // A built-in layer that is given a clip or a track becomes one of the scenario's own.
    Json recorded = Json::array();
    for (const Declaration& row : section.rows) {
      if (std::ranges::any_of(
              row.keys, [](const Declaration& key) { return key.key == "clip" || key.key == "track"; }) &&
          section.rows.size() > 1)
        recorded.push_back(value_of(row, prefix + row.key));
    }
    for (const Declaration& key : section.keys) {
      Json schema = described(key, prefix + key.key);
      if (!recorded.empty()) {
        Json choices = recorded;
        choices.insert(choices.begin(), schema.at("allOf").front());
        schema["anyOf"] = choices;
        schema.erase("allOf");
      }
      properties[key.key] = schema;
      for (const std::string& alias : key.aliases) (properties[alias] = schema)["doNotSuggest"] = true;
    }
    Json rows = Json::array();
    for (const Declaration& row : section.rows) rows.push_back(described(row, prefix + row.key));
    if (rows.size() > 1) rows = Json::array({Json{{"anyOf", rows}}});
    return {{"properties", properties}, {"additionalProperties", rows.empty() ? Json(false) : rows.front()}};
  }

  /// A reference to one copy of the schema, which is named after the first place that has it.
  Json shared(const Json& schema, const std::string& path) {
    std::string& name = names_[schema.dump()];
    if (name.empty()) {
      name = definitions_.contains(path) ? fmt::format("{}-{}", path, definitions_.size()) : path;
      definitions_[name] = schema;
    }
    return {{"$ref", "#/definitions/" + name}};
  }

  Json definitions_ = Json::object();
  std::map<std::string, std::string> names_;
};

}  // namespace

std::string scenario_schema() { return SchemaWriter().whole(scenario_outline()).dump(1) + "\n"; }

}  // namespace crosstown::editor
