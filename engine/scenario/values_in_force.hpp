// Every key of a scenario with the value that it has, whether that was written or is the default.
#pragma once

#include <string>
#include <vector>

#include "scenario/scenario.hpp"

namespace crosstown::scenario {

struct ValueInForce {
  /// Such as music.tempo.
  std::string key;
  /// The same for every way of writing one value, so 50% is 0.5, and a script is its text.
  std::string value;
  /// Null for a default. It points into the scenario.
  const Node* written = nullptr;
};

/// In the order in which the keys are declared.
std::vector<ValueInForce> values_in_force(const Scenario& scenario);

}  // namespace crosstown::scenario
