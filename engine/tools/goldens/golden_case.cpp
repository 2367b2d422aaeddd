#include "goldens/golden_case.hpp"

#include "core/limits.hpp"
#include "files/inputs.hpp"

#include "core/settings.hpp"
#include "scenario/yaml.hpp"

namespace crosstown::tools {
namespace {

struct StretchKeys : Stretch {
  void keys(auto& key) {
    key("from", from, "Where the clip starts.", Range{0, 86'400});
    key("to", to, "Where the clip ends.", Range{0, 86'400});
  }
};

struct LimitKeys : CaseLimits {
  void keys(auto& key) {
    key("peak_voices", peak_voices, "The most notes that may sound at once.",
        Range{0, limits::voices, "voices"});
    key("memory_mb", memory_megabytes, "The most that the samples may take.", Range{0, 1e6, "megabytes"});
  }
};

struct CaseKeys : GoldenCase {
  std::optional<StretchKeys> stretch;
  LimitKeys limit_keys;

  void keys(auto& key) {
    ReadApart set;
    key("scenario", scenario, "A built-in name, or a path from this file.");
    key("seed", seed, "The seed, in place of the scenario's.");
    key("duration", duration, "How long to play, in place of the scenario's duration.");
    key("set", set, "Keys to lay over the scenario.");
    key("events", event_log, "An event log to play in place of the simulation.");
    key("listen", stretch, "A stretch of up to 30 s to keep as FLAC.");
    key("limits", limit_keys, "The most voices and memory that the case may use.");
  }
};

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
  CaseKeys keys;
  read(field, keys);
  if (keys.scenario.empty()) fail("{}: a case needs a \"scenario\"", path.string());
  const bool is_path = keys.scenario.find_first_of("./") != std::string::npos;
  if (is_path) keys.scenario = (path.parent_path() / keys.scenario).string();
  if (keys.event_log) keys.event_log = (path.parent_path() / *keys.event_log).string();
  if (tree.find("set") != nullptr) keys.overrides = overrides_in(field.at("set"));
  if (keys.stretch &&
      (keys.stretch->to <= keys.stretch->from || keys.stretch->to - keys.stretch->from > longest_clip))
    field.at("listen").refuse("expected {from: A, to: B}, within the limit of 30 s");
  if (keys.stretch) keys.listen = Stretch{keys.stretch->from, keys.stretch->to};
  return {keys.scenario,  keys.seed,   keys.duration,  keys.overrides,
          keys.event_log, keys.listen, keys.limit_keys};
}

}  // namespace crosstown::tools
