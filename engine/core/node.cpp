#include "core/node.hpp"

#include <algorithm>
#include <utility>

#include "core/limits.hpp"
#include "core/names.hpp"
#include "core/numbers.hpp"

namespace crosstown {

const Node* Node::find(std::string_view name) const {
  const auto found =
      std::ranges::find_if(children, [&](const Node& child) { return same_name(child.key, name); });
  return kind == Kind::section && found != children.end() ? &*found : nullptr;
}

Node* Node::find(std::string_view name) {
  const Node* found = std::as_const(*this).find(name);
  return found != nullptr ? &children[found - children.data()] : nullptr;
}

const Node* Node::find_path(std::string_view name) const {
  const std::size_t dot = name.find('.');
  const Node* first = find(name.substr(0, dot));
  return first == nullptr || dot == std::string_view::npos ? first : first->find_path(name.substr(dot + 1));
}

std::optional<Node> Node::take(std::string_view name) {
  Node* const found = find(name);
  if (found == nullptr) return std::nullopt;
  Node taken = std::move(*found);
  children.erase(children.begin() + (found - children.data()));
  return taken;
}

std::vector<const Node*> Node::items() const {
  if (kind != Kind::list) return {this};
  std::vector<const Node*> items;
  items.reserve(children.size());
  for (const Node& child : children) items.push_back(&child);
  return items;
}

std::string_view Node::kind_name() const {
  static constexpr auto names = name_array("nothing", "one value", "a list", "a section of keys");
  return names[static_cast<std::size_t>(kind)];
}

void merge(Node& base, Node over) {
  if (base.kind == Node::Kind::section && over.kind == Node::Kind::empty) return;
  if (base.kind != Node::Kind::section || over.kind != Node::Kind::section) {
    base = std::move(over);
    return;
  }
  base.place = over.place;
  for (Node& child : over.children) {
    Node* known = base.find(child.key);
    if (known != nullptr) merge(*known, std::move(child));
    else base.children.push_back(std::move(child));
  }
}

void Node::move_to(const Place& other) {
  place = other;
  for (Node& child : children) child.move_to(other);
}

Node nested_under(std::string_view name, Node value) {
  if (std::ranges::count(name, '.') >= limits::yaml_depth)
    fail_at(value.place, "the key is past the limit of {} levels", limits::yaml_depth);
  for (bool is_last = false; !is_last;) {
    const std::size_t dot = name.rfind('.');
    is_last = dot == std::string_view::npos;
    value.key = trimmed(name.substr(dot + 1));
    Node section{.kind = Node::Kind::section, .place = value.place};
    section.children.push_back(std::move(value));
    value = std::move(section);
    name = name.substr(0, dot);
  }
  return value;
}

}  // namespace crosstown
