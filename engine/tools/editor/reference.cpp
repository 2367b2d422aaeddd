#include "editor/reference.hpp"

#include <fmt/format.h>
#include <cctype>
#include <map>

#include "composer/parameters.hpp"
#include "editor/outline.hpp"
#include "script/lua_script.hpp"

namespace crosstown::editor {

namespace {

constexpr std::string_view generated_note =
    "<!-- scripts/write-reference writes this page from the engine's declarations. -->";

std::string table_row(std::vector<std::string> cells) {
  for (std::string& cell : cells) {
    for (std::size_t at = cell.find('|'); at != std::string::npos; at = cell.find('|', at + 2))
      cell.insert(at, "\\");
  }
  return fmt::format("| {} |\n", fmt::join(cells, " | "));
}

std::string link_to(std::string_view label, const std::string& heading) {
  std::string anchor;
  for (const unsigned char letter : heading) {
    if (std::isalnum(letter) != 0 || letter == '_' || letter == ' ')
      anchor += letter == ' ' ? '-' : static_cast<char>(std::tolower(letter));
  }
  return fmt::format("[{}](#{})", label, anchor);
}

std::string default_cell(const Declaration& key) {
  constexpr std::size_t longest = 90;
  const std::string usual = default_of(key);
  if (usual.empty())
    return key.kind == Declaration::Kind::section && !key.is_list && !key.keys.empty() ? "Set by its keys"
                                                                                       : "Not set";
  if (usual.find('\'') != std::string::npos) return "As " + usual;
  if (usual.size() > longest) return "A long list, which `crosstown show` prints";
  return fmt::format("`{}`", usual);
}

/// The generator of a layer's row, and otherwise empty.
std::string generator_of(const Declaration& row) {
  const bool has_one = row.key == "NAME" && !row.keys.empty() && row.keys.front().key == "generator";
  return has_one ? std::string(row.keys.front().choices.front()) : "";
}

bool has_table(const Declaration& key) {
  return (!key.keys.empty() || !key.rows.empty()) && key.kind != Declaration::Kind::number;
}

/// Writes a table for each set of keys. One that has been written already is only linked to.
class Tables {
 public:
  /// Returns the heading that its keys are under.
  std::string add(const Declaration& section, const std::string& path, const std::string& heading) {
    const auto [known, is_new] = headings_.try_emplace(contents_of(section), heading);
    if (!is_new) return known->second;
    const std::size_t slot = parts_.size();
    parts_.emplace_back();
    std::string text = fmt::format(
        "\n## {}\n\n{}\n\n| Key | Takes | Default | Meaning |\n|---|---|---|---|\n", heading, section.help);
    for (const auto* keys : {&section.keys, &section.rows}) {
      for (const Declaration& key : *keys) text += row_of(key, path.empty() ? key.key : path + "." + key.key);
    }
    parts_[slot] = text;
    return heading;
  }

  std::string text() const { return fmt::format("{}", fmt::join(parts_, "")); }

 private:
  /// A layer of one's own shares the table of the built-in one.
  static std::string contents_of(const Declaration& section) {
    std::string contents;
    for (const auto* keys : {&section.keys, &section.rows}) {
      for (const Declaration& key : *keys) {
        if (key.key != "generator") contents += fmt::format("{} {} {};", key.key, key.help, key.value);
      }
    }
    return contents;
  }

  std::string row_of(const Declaration& key, const std::string& path) {
    const std::string generator = generator_of(key);
    const std::string with = generator.empty() ? "" : fmt::format(" with `generator: {}`", generator);
    std::string name = fmt::format("`{}`{}", key.key, with);
    for (const std::string& alias : key.aliases) name += fmt::format(" or `{}`", alias);
    std::string takes = values_in_words(key);
    if (has_table(key)) takes = link_to(takes, add(key, path, fmt::format("`{}`{}", path, with)));
    if (key.kind == Declaration::Kind::number && !key.keys.empty()) takes += ", or `{from: A, to: B}`";
    return table_row(
        {name, takes, default_cell(key),
         fmt::format("{}{}", key.help, key.is_fixed ? " It cannot change while the music plays." : "")});
  }

  std::map<std::string, std::string> headings_;
  std::vector<std::string> parts_;
};

void list_keys(const Declaration& section, const std::string& prefix, std::map<std::string, bool>& listed,
               std::string& text) {
  for (const auto* keys : {&section.keys, &section.rows}) {
    for (const Declaration& key : *keys) {
      const std::string path = prefix + key.key;
      if (!std::exchange(listed[path], true)) text += fmt::format("{:<40} {}\n", path, key.help);
      // What a section or a snapshot lays over the scenario has the keys that are listed at the top.
      if (prefix != "sections.NAME." && prefix != "snapshots.NAME.") list_keys(key, path + ".", listed, text);
    }
  }
}

}  // namespace

std::string keys_page() {
  Tables tables;
  tables.add(scenario_outline(), "", "The top of the file");
  tables.add(composer::follow_declaration(), "follow", "Following a parameter");
  return fmt::format(
      "# Scenario keys\n\n{}\n\n"
      "This page lists every key of a scenario, with its default. `NAME` stands for a name that you make "
      "up.\n"
      "A number may also be written as a fraction such as `3/4` or a percentage such as `60%`, and seconds "
      "as `90s` or `1:30`.\n"
      "A number under `music`, `layers`, `mix`, `buses` or `snapshots` may [follow a "
      "parameter](#following-a-parameter).\n"
      "A layer of your own plays written phrases, with `generator: notes`, unless it names another "
      "generator.\n"
      "`crosstown list sounds`, `list rhythms` and `list qualities` print the built-in names.\n{}",
      generated_note, tables.text());
}

std::string script_page() {
  std::string text = fmt::format(
      "# Script reference\n\n{}\n\nThis page lists the hooks that a script may return, and all that they are "
      "handed.\n"
      "A parameter with `?` may be left out. Follow a link to see the `Keys` of a call.\n\n"
      "| Name | Form | Meaning |\n|---|---|---|\n",
      generated_note);
  Tables tables;
  for (const Declaration& member : script::api_declarations()) {
    const std::string name = fmt::format("`{}`", member.key);
    const std::string form = fmt::format("`{}`", member.value);
    text += table_row({name, member.keys.empty() ? form : link_to(form, tables.add(member, member.key, name)),
                       std::string(member.help)});
  }
  return text + tables.text();
}

std::string key_list() {
  std::map<std::string, bool> listed;
  std::string text;
  list_keys(scenario_outline(), "", listed, text);
  return text;
}

}  // namespace crosstown::editor
