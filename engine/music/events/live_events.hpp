// The lines that a live engine adds to its own log, so that a render can give the samples that it played.
#pragma once

#include <algorithm>
#include "events/event.hpp"

namespace crosstown::events {

struct LiveProgress {
  static constexpr std::string_view type = "live_progress";
  static constexpr std::string_view help = "A live engine has played as far as this.";
  int late_blocks = 0;

  void fields(FieldVisitor& field) {
    field.optional("late_blocks", late_blocks, "How many blocks have come late since the last such line.");
  }
};

struct LiveStandstill {
  static constexpr std::string_view type = "live_standstill";
  static constexpr std::string_view help =
      "The music has stood still in a pause. Lines for one place add up.";
  double at = 0;
  double length = 0;

  void fields(FieldVisitor& field) {
    field.required("at", at, "Where, in seconds of the music.");
    field.required("length", length, "For how many seconds.");
  }
};

struct LiveSound {
  static constexpr std::string_view type = "live_sound";
  static constexpr std::string_view help = "A signal's phrase or clip has sounded at once.";
  std::string name;
  int turn = 0;
  double at = 0;
  double as_of = 0;

  void fields(FieldVisitor& field) {
    field.required("name", name, "One of the scenario's signals.");
    field.optional("turn", turn, "Which of its phrases or clips, from 0.", Bounds{0, any_whole.high});
    field.required("at", at, "When, in seconds of the output, which goes on through a pause.");
    field.required("as_of", as_of, "The time in the music whose harmony, tempo and mix it took.");
  }
};

struct LiveAnswer {
  static constexpr std::string_view type = "live_answer";
  static constexpr std::string_view help =
      "The next signal of this name was answered at once, so its phrase or clip is not played again.";
  std::string name;
  std::string layer;

  void fields(FieldVisitor& field) {
    field.required("name", name, "One of the scenario's signals.");
    field.required("layer", layer, "The layer that plays it.");
  }
};

inline bool is_of_a_live_engine(const Event& event) {
  return event.as<LiveProgress>() != nullptr || event.as<LiveStandstill>() != nullptr ||
         event.as<LiveSound>() != nullptr || event.as<LiveAnswer>() != nullptr;
}

/// A log may hold any number, and no render is longer than this allows.
inline Micros time_within_a_render(double count) {
  return seconds(std::clamp(count, 0.0, in_seconds(limits::audio_length)));
}

}  // namespace crosstown::events
