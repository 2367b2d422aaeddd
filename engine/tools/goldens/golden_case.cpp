#include "goldens/golden_case.hpp"

#include "files/inputs.hpp"
#include "scenario/scenario.hpp"
#include "scenario/yaml.hpp"

namespace crosstown::tools {
namespace {

/// Takes keys, which may be dotted, or a list of KEY=VALUE.
Node overrides_in(const Field& field) {
  Node tree;
  if (field.node.kind == Node::Kind::section) {
    for (const Node& child : field.node.children) merge(tree, nested_under(child.key, child));
  } else if (field.node.kind != Node::Kind::empty) {
    for (const Node* item : field.node.items()) {
      Node assigned = Field{*item, field.path}.parse(
          [](const std::string& text) { return scenario::parse_assignment(text); });
      assigned.move_to(item->place);
      merge(tree, std::move(assigned));
    }
  }
  return tree;
}

}  // namespace

GoldenCase load_case(const std::filesystem::path& path) {
  constexpr Micros longest_clip = seconds(30);
  const Node tree = scenario::parse_yaml(inputs().read_start(path, limits::yaml_bytes + 1), path.string());
  const Field field{tree};
  GoldenCase golden;
  read(field, golden);
  if (golden.scenario.empty()) fail("{}: a case needs a \"scenario\"", path.string());
  if (!scenario::is_a_bare_name(golden.scenario))
    golden.scenario = (path.parent_path() / golden.scenario).string();
  if (golden.event_log) golden.event_log = (path.parent_path() / *golden.event_log).string();
  if (tree.find("set") != nullptr) golden.overrides = overrides_in(field.at("set"));
  if (golden.listen &&
      (golden.listen->to <= golden.listen->from || golden.listen->to - golden.listen->from > longest_clip))
    field.at("listen").refuse("expected {from: A, to: B}, within the limit of 30 s");
  return golden;
}

}  // namespace crosstown::tools
