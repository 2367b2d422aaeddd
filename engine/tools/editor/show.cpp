#include "editor/show.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cctype>

#include "core/text_formats.hpp"
#include "files/inputs.hpp"
#include "scenario/built_in.hpp"
#include "scenario/yaml.hpp"

namespace crosstown::editor {

namespace {

using scenario::one_line;
using scenario::scalar_text;

/// A value is a path if loading the scenario took the file of that name as an input.
void make_paths_whole(Node& node) {
  for (Node& child : node.children) make_paths_whole(child);
  if (node.kind != Node::Kind::value) return;
  const std::filesystem::path path = std::filesystem::path(node.place.source).parent_path() / node.text;
  if (tools::name_as_input(path)) node.text = std::filesystem::absolute(path).string();
}

Node portable(Node tree) {
  tree.take("base");
  for (Node& part : tree.children) {
    const bool is_file = find_name(part.key, name_array("script", "events")) && !same_name(part.text, "none");
    if (is_file && find_name(part.place.source, names_in(scenario::built_ins())))
      part.text.insert(0, composer::built_in_prefix);
    else if (!find_name(part.key, name_array("name", "description"))) make_paths_whole(part);
  }
  return tree;
}

bool is_group(const Declaration& key) {
  return (key.kind == Declaration::Kind::section || key.kind == Declaration::Kind::table) && !key.is_list &&
         !key.keys.empty() && key.value != "none";
}

/// Written values are printed as they were written, so that nothing is rounded or stops following.
class Printer {
 public:
  void print_keys(const Declaration& section, const Node& written, int depth, bool is_live) {
    std::vector<std::string_view> declared;
    for (const Declaration& key : section.keys) {
      declared.emplace_back(key.key);
      // To write a layer that only a section brings in would change when it plays.
      const bool is_made_up = section.key == "layers" || section.kind == Declaration::Kind::table;
      if (const Node* node = written.find(key.key)) print_written(key, *node, depth);
      else if (key.key != "base" && section.key != "sounds")
        print_default(key, depth, is_live && !is_made_up);
    }
    // At the top, a key that is not declared is one that does nothing.
    for (const Node& child : written.children) {
      if (depth > 0 && !find_name(child.key, declared)) print_written({}, child, depth);
    }
  }

  std::string text;

 private:
  void print_written(const Declaration& key, const Node& node, int depth) {
    const bool has_keys = node.kind == Node::Kind::section && !node.children.empty();
    const bool may_have_keys = node.kind == Node::Kind::section || node.kind == Node::Kind::empty;
    if (!has_keys && is_group(key) && may_have_keys) return print_default(key, depth, true);
    if (!has_keys) return line(depth, true, node.key, one_line(node), printable_place(node.place));
    line(depth, true, node.key, "", "");
    print_keys(is_group(key) ? key : Declaration{}, node, depth + 1, true);
  }

  // Some keys cannot be written while they are empty, so they are shown as comments.
  void print_default(const Declaration& key, int depth, bool is_live) {
    if (is_group(key)) {
      line(depth, is_live, key.key, "", "");
      // The metro style takes no keys until it has its weeks.
      return print_keys(key, {}, depth + 1, is_live && key.key != "metro");
    }
    const bool is_bare_text =
        key.kind == Declaration::Kind::text && !key.is_list && !key.value.starts_with('"');
    line(depth, is_live && !key.value.empty() && key.value != "[]", key.key,
         is_bare_text ? scalar_text(key.value) : key.value, "default");
  }

  static std::string printable_place(const Place& place) {
    std::string words = place.text();
    std::ranges::replace_if(
        words, [](unsigned char letter) { return letter < ' '; }, ' ');
    return words;
  }

  void line(int depth, bool is_live, const std::string& key, const std::string& value,
            const std::string& origin) {
    const std::string start = fmt::format("{:{}}{}{}:", "", 2 * depth, is_live ? "" : "# ", scalar_text(key));
    text += origin.empty() ? start + "\n" : fmt::format("{:<44} # {}\n", start + " " + value, origin);
  }
};

}  // namespace

std::string shown(const scenario::Scenario& scenario) {
  Printer printer;
  printer.print_keys({.keys = declarations_of(scenario)}, portable(scenario.written), 0, true);
  return printer.text;
}

}  // namespace crosstown::editor
