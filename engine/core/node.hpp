// A scenario as a tree of text, in which every value remembers where it was written.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/error.hpp"

namespace crosstown {

struct Node {
  enum class Kind { empty, value, list, section };

  Kind kind = Kind::empty;
  /// Its name in the section that holds it.
  std::string key;
  std::string text;
  std::vector<Node> children;
  Place place;

  /// Null if this is not a section with that key.
  const Node* find(std::string_view name) const;
  Node* find(std::string_view name);
  /// The same for a dotted name.
  const Node* find_path(std::string_view name) const;
  /// What a list holds. A lone item stands for a list of one.
  std::vector<const Node*> items() const;
  /// Takes a key out of a section. Empty if it is not there.
  std::optional<Node> take(std::string_view name);

  /// Gives it, and all under it, this place.
  void move_to(const Place& other);
  /// For messages: "a list".
  std::string_view kind_name() const;
  void keep(auto& state) { state("kind key text children", kind, key, text, children); }
};

/// Sections merge key by key; anything else in `over` replaces what is in `base`. A merged section
/// takes the place of `over`, since a fault of the whole most likely came with the latest change.
void merge(Node& base, Node over);

/// Puts a value under a dotted name: music.tempo gives {music: {tempo: value}}.
Node nested_under(std::string_view name, Node value);

}  // namespace crosstown
