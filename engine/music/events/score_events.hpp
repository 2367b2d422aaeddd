// Events that speak to the score itself, for any game.
#pragma once

#include <string>

#include "events/fields.hpp"

namespace crosstown::events {

struct Parameter {
  static constexpr std::string_view type = "parameter";
  static constexpr std::string_view help = "A parameter sets out for a new value.";

  std::string name;
  double value = 0;

  void fields(FieldVisitor& field) {
    field.required("name", name, "One of the scenario's parameters.");
    field.required("value", value, "Its value. One outside its range is taken as the nearer end.");
  }
};

struct Signal {
  static constexpr std::string_view type = "signal";
  static constexpr std::string_view help =
      "Something happens in the game. Any other fields go to the script.";

  std::string name;
  OwnFields details;

  void fields(FieldVisitor& field) {
    field.required("name", name, "What happened.");
    field.others(details);
  }
};

struct Setting {
  static constexpr std::string_view type = "set";
  static constexpr std::string_view help = "A key under music, layers, mix, buses or snapshots changes.";

  std::string key;
  Node value;

  void fields(FieldVisitor& field) {
    field.required("key", key, "Its dotted name, such as mix.pad.gain.");
    field.required("value", value, "Its value, in any form that a scenario takes.");
  }
};

struct SectionCall {
  static constexpr std::string_view type = "section";
  static constexpr std::string_view help = "The music goes to a section, by its transition.";

  std::string name;

  void fields(FieldVisitor& field) { field.required("name", name, "One of the scenario's sections."); }
};

struct TransitionTrial {
  static constexpr std::string_view type = "try_transition";
  static constexpr std::string_view help =
      "The music jumps to the last bar before a transition, and then makes it.";
  std::string from;
  std::string to;

  void fields(FieldVisitor& field) {
    field.optional("from", from, "The section to leave. With none, it is the one that is playing.");
    field.required("to", to, "The section to go to.");
  }
};

struct BarLoop {
  static constexpr std::string_view type = "loop_bars";
  static constexpr std::string_view help =
      "The form goes round the place that some bars of the piece have in it.";
  int first = 1;
  int bars = 0;

  void fields(FieldVisitor& field) {
    constexpr Bounds any_count{0, limits::song_bars};
    field.optional("first", first, "The first bar, from 1. If it has begun, the loop starts with the next.",
                   any_count);
    field.required("bars", bars, "How many bars. 0 ends the loop.", any_count);
  }
};

struct ScenarioCall {
  static constexpr std::string_view type = "scenario";
  static constexpr std::string_view help = "Another scenario's music takes over, on a bar line.";
  std::string name;
  bool keep_place = false;

  void fields(FieldVisitor& field) {
    field.required("name", name, "A built-in name, or a path from the scenario that opened the piece.");
    field.optional("keep_place", keep_place,
                   "Whether it goes on from the same section and bar, as an edit of the last one should.");
  }
};

struct Pause {
  static constexpr std::string_view type = "pause";
  static constexpr std::string_view help =
      "The music fades out and in again. A live engine stands still between the two.";

  void fields(FieldVisitor& /*field*/) {}
};

enum class Ending { duration, game_over };
constexpr auto names_of(Ending /*unused*/) { return name_array("duration", "game_over"); }

struct End {
  static constexpr std::string_view type = "end";
  static constexpr std::string_view help =
      "The game is over. Without it, a log ends at its last event or at the duration.";
  Ending reason = Ending::duration;

  void fields(FieldVisitor& field) { field.optional("reason", reason, "Why it ended."); }
};

}  // namespace crosstown::events
