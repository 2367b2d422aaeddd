// What the text of a script suggests that it listens for. A wrong guess only wastes a move.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "events/fields.hpp"

namespace crosstown::playtest {

struct ScriptHints {
  explicit ScriptHints(std::string_view script);

  /// Each gives one number to all the fields that it reads from a signal.
  std::vector<events::OwnFields> examples_of_fields() const;

  /// Those that it compares something with.
  std::set<double> numbers;
  std::set<std::string> signal_names;
  std::set<std::string> signal_fields;
  bool enters_sections = false;
};

}  // namespace crosstown::playtest
