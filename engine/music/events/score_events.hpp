// Events that speak to the score itself, for any game.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "core/node.hpp"
#include "events/fields.hpp"

namespace crosstown::events {

struct Parameter {
  static constexpr std::string_view type = "parameter";
  static constexpr std::string_view help = "A parameter sets out for a new value.";

  std::string name;
  double value = 0;

  static void fields(auto& self, auto& field) {
    field.required("name", self.name, "One of the scenario's parameters.");
    field.required("value", self.value, "Its value. One outside its range is taken as the nearer end.");
  }
};

/// Fields of a game's own, in order of name.
using OwnFields = std::vector<std::pair<std::string, std::variant<double, bool, std::string>>>;

struct Signal {
  static constexpr std::string_view type = "signal";
  static constexpr std::string_view help =
      "Something happens in the game. Any other fields go to the script.";

  std::string name;
  OwnFields details;

  static void fields(auto& self, auto& field) {
    field.required("name", self.name, "What happened.");
    field.others(self.details);
  }
};

struct Setting {
  static constexpr std::string_view type = "set";
  static constexpr std::string_view help = "A key under music, layers or mix changes.";

  std::string key;
  Node value;

  static void fields(auto& self, auto& field) {
    field.required("key", self.key, "Its dotted name, such as mix.pad.gain.");
    field.required("value", self.value, "Its value, in any form that a scenario takes.");
  }
};

struct SectionCall {
  static constexpr std::string_view type = "section";
  static constexpr std::string_view help = "The music goes to a section, on a bar line.";

  std::string name;

  static void fields(auto& self, auto& field) {
    field.required("name", self.name, "One of the scenario's sections.");
  }
};

}  // namespace crosstown::events
