// YAML text to a tree, within the limits on size and depth.
#pragma once

#include "core/node.hpp"

namespace crosstown::scenario {

/// `source` is what errors call the text.
Node parse_yaml(const std::string& text, const std::string& source);

/// In quotes, unless YAML is sure to take it as it stands.
std::string scalar_text(const std::string& text);
/// Its value, on one line.
std::string one_line(const Node& node);

/// For errors.
struct Flag {
  std::string_view name = "--set";
  std::string_view example = "music.tempo=90";
};

/// KEY=VALUE as a tree: music.tempo=90 gives {music: {tempo: 90}}.
Node parse_assignment(std::string_view assignment, const Flag& flag = {});

}  // namespace crosstown::scenario
