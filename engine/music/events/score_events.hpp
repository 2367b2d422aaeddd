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

struct ScenarioCall {
  static constexpr std::string_view type = "scenario";
  static constexpr std::string_view help = "Another scenario's music takes over, on a bar line.";
  std::string name;
  bool keep_place = false;

  static void fields(auto& self, auto& field) {
    field.required("name", self.name, "A built-in name, or a path from the scenario that opened the piece.");
    field.optional("keep_place", self.keep_place,
                   "Whether it goes on from the same section and bar, as an edit of the last one should.");
  }
};

struct Pause {
  static constexpr std::string_view type = "pause";
  static constexpr std::string_view help =
      "The music fades out and in again. A live engine stands still between the two.";

  static void fields(auto& /*self*/, auto& /*field*/) {}
};

}  // namespace crosstown::events
