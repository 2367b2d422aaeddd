#pragma once

#include <map>

#include "score/layer.hpp"

namespace crosstown::composer {

/// The rows of scenarios that have been left, for their notes and clips that ring on. So such a scenario can
/// be freed at once.
class FormerLayers {
 public:
  const score::Layer& copy_of(const score::Layer& row) { return rows_[row.name] = row; }
  bool has(const score::Layer& row) const { return rows_.contains(row.name) && &rows_.at(row.name) == &row; }

 private:
  std::map<std::string, score::Layer> rows_;
};

}  // namespace crosstown::composer
