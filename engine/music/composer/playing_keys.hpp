// The keys that say how notes are played and tuned, whose values are more than one number.
#pragma once

#include <map>
#include <memory>

#include "core/declaration.hpp"
#include "theory/controller.hpp"
#include "theory/tuning.hpp"

namespace crosstown::composer {

struct Controls {
  std::map<theory::Controller, double> values;
};

/// Each controller that it names changes, and the rest stay.
void read(const Field& field, Controls& controls);
void describe(const Controls& controls, Declaration& key);

struct Humanise {
  static constexpr Range any_stray{0, 0.5, "share"};

  Share velocity;
  Micros timing;

  void keys(auto& key) {
    key("velocity", velocity, "How far each note's velocity may stray.", any_stray);
    key("timing", timing, "How late a note may come. The notes of a chord stay together.", Range{0, 0.1});
  }
};

/// One number stands for the velocity.
void read(const Field& field, Humanise& humanise);
void describe(const Humanise& humanise, Declaration& key);

struct WrittenTuning {
  /// Null for that of the key's own scale.
  std::shared_ptr<const theory::Tuning> tuning;
  std::string text = "none";

  double cents_of(theory::Pitch pitch, std::optional<theory::WrittenKey> key) const {
    return tuning ? tuning->cents_of(pitch, key) : theory::Tuning().cents_of(pitch, key);
  }
};

void read(const Field& field, WrittenTuning& tuning);
void describe(const WrittenTuning& tuning, Declaration& key);

}  // namespace crosstown::composer
