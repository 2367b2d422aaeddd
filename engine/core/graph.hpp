// Puts the nodes of a graph in an order in which each comes after its sources.
#pragma once

#include <algorithm>
#include <set>
#include <vector>

namespace crosstown {

/// For each node, those that must come before it.
using Sources = std::vector<std::set<std::size_t>>;

class Ordering {
 public:
  /// Nodes keep their own order as far as they can.
  explicit Ordering(const Sources& sources) : is_seen_(sources.size()) {
    for (std::size_t node = 0; node < sources.size(); ++node) visit(node, sources);
  }

  /// Every node, even if there is a cycle.
  std::vector<std::size_t> nodes;
  /// The first that was met, if any, with each node a source of the next and the last a source of the first.
  std::vector<std::size_t> cycle;

 private:
  void visit(std::size_t node, const Sources& sources) {
    if (cycle.empty()) {
      cycle.assign(std::ranges::find(path_, node), path_.end());
      std::ranges::reverse(cycle);
    }
    if (is_seen_[node]) return;
    is_seen_[node] = true;
    path_.push_back(node);
    for (const std::size_t source : sources[node]) visit(source, sources);
    path_.pop_back();
    nodes.push_back(node);
  }

  std::vector<bool> is_seen_;
  std::vector<std::size_t> path_;
};

}  // namespace crosstown
