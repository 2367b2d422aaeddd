#include "scenario/mistakes.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "core/names.hpp"

namespace crosstown::scenario {

namespace {

struct Mistake {
  Place place;
  std::string message;
};

/// The nodes from the top of a tree down to one of them.
using Lineage = std::vector<Node*>;

void number_nodes(Node& node, int& count) {
  node.place.serial = ++count;
  for (Node& child : node.children) number_nodes(child, count);
}

Lineage lineage_of(Node& node, int serial) {
  if (node.place.serial == serial) return {&node};
  for (Node& child : node.children) {
    Lineage lineage = lineage_of(child, serial);
    if (lineage.empty()) continue;
    lineage.insert(lineage.begin(), &node);
    return lineage;
  }
  return {};
}

/// What has been taken out of a tree, and so what may now be missed.
class Gaps {
 public:
  bool explain(const Lineage& lineage, std::string_view message) const {
    if (holders_.contains(lineage.back()->place.serial) || is_of_lost_layer(lineage)) return true;
    if (message.find("unknown key ") != std::string_view::npos) return false;
    // Bar lines are checked against the metre without naming it.
    if (has_lost("meter") &&
        std::ranges::any_of(lineage, [](const Node* node) { return same_name(node->key, "phrases"); }))
      return true;
    const std::string_view cause = message.substr(0, message.find(';'));
    return std::ranges::any_of(names_, [&](const std::string& name) {
      return cause.find(in_quotes(name)) != std::string_view::npos ||
             cause.find(fmt::format("\"{}.", name)) != std::string_view::npos ||
             cause.find(fmt::format("no music.{} ", name)) != std::string_view::npos;
    });
  }

  void take_out(Lineage lineage, std::string_view message) {
    const std::string meant = name_meant(*lineage.back(), message);
    // A layer's other keys mean nothing without its generator.
    if (same_name(meant, "generator") && lineage.size() > 2) lineage.pop_back();
    const int serial = lineage.back()->place.serial;
    names_.push_back(meant);
    remember_names(*lineage.back());
    const std::string key = lineage.back()->key;
    lineage.pop_back();
    if (same_name(lineage.back()->key, "layers")) layers_.push_back(key);
    for (const Node* holder : lineage) holders_.insert(holder->place.serial);
    std::erase_if(lineage.back()->children, [&](const Node& child) { return child.place.serial == serial; });
  }

 private:
  static std::string name_meant(const Node& node, std::string_view message) {
    const std::string guess = fmt::format("unknown key {}; did you mean \"", in_quotes(node.key));
    const std::size_t at = message.find(guess);
    if (at == std::string_view::npos) return node.key;
    message.remove_prefix(at + guess.size());
    return std::string(message.substr(0, message.find('"')));
  }

  void remember_names(const Node& node) {
    if (!node.key.empty()) names_.push_back(node.key);
    for (const Node& child : node.children) remember_names(child);
  }

  bool is_of_lost_layer(const Lineage& lineage) const {
    const std::vector<std::string_view> lost(layers_.begin(), layers_.end());
    return std::ranges::adjacent_find(lineage, [&](const Node* holder, const Node* node) {
             return find_name(holder->key, name_array("mix", "layers")) && find_name(node->key, lost);
           }) != lineage.end();
  }

  bool has_lost(std::string_view key) const {
    return std::ranges::any_of(names_, [&](const std::string& name) { return same_name(name, key); });
  }

  std::set<int> holders_;
  std::vector<std::string> names_;
  std::vector<std::string> layers_;
};

/// Empty if the tree passes, or if its fault is not that of one node.
std::optional<PlacedError> first_fault(const Node& tree, const std::function<void(const Node&)>& read) {
  try {
    read(tree);
    return std::nullopt;
  } catch (const PlacedError& fault) {
    return fault;
  } catch (const Error& /*fault*/) {
    return std::nullopt;
  }
}

}  // namespace

std::vector<std::string> mistakes_in(Node tree, const std::function<void(const Node&)>& read) {
  constexpr int most_readings = 40;
  int count = 0;
  number_nodes(tree, count);
  std::vector<Mistake> mistakes;
  Gaps gaps;
  for (int reading = 0; reading < most_readings; ++reading) {
    const auto fault = first_fault(tree, read);
    const Lineage lineage = fault ? lineage_of(tree, fault->serial()) : Lineage{};
    if (!fault || lineage.size() < 2) break;
    if (!gaps.explain(lineage, fault->what())) mistakes.push_back({lineage.back()->place, fault->what()});
    gaps.take_out(lineage, fault->what());
  }
  // A flag has no line, and comes after the files.
  std::ranges::sort(mistakes, {}, [](const Mistake& one) {
    return std::tuple(one.place.line == 0, one.place.source, one.place.line, one.place.serial);
  });
  std::vector<std::string> messages;
  messages.reserve(mistakes.size());
  for (Mistake& mistake : mistakes) messages.push_back(std::move(mistake.message));
  return messages;
}

}  // namespace crosstown::scenario
