// Lines up two rows of items, so that one insertion is one difference.
#pragma once

#include <span>

#include "analysis/account.hpp"

namespace crosstown::analysis {

/// One item has changed, or only one side has it.
struct Mismatch {
  const Item* was = nullptr;
  const Item* now = nullptr;
};

std::vector<Mismatch> align(std::span<const Item> was, std::span<const Item> now);

}  // namespace crosstown::analysis
