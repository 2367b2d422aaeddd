// One playing of a phrase, and the part of it that is given to the clock at a time.
#pragma once

#include "composer/clock.hpp"
#include "composer/harmony.hpp"
#include "theory/development.hpp"

namespace crosstown::composer {

struct Statement {
  /// With a pitch for each note.
  theory::Phrase phrase;
  std::string name;
  Fit fit = Fit::none;
  std::optional<theory::Treatment> treatment;
  std::optional<Trigger> trigger;
  /// For the notes that are fitted.
  theory::PitchRange range;
  /// That of the key which it has been moved to.
  theory::Fifths distance = 0;

  void keep(State& state) {
    state("phrase name fit treatment trigger range distance", phrase, name, fit, treatment, trigger, range,
          distance);
  }
};

struct Tonality {
  theory::Key key;
  bool has_chords;
  /// From the key that the phrases are written in.
  theory::Fifths distance = 0;

  static Tonality of(const Harmony& harmony) {
    return {harmony.key(), harmony.chord().has_value(), harmony.distance()};
  }
  void keep(State& state) { state("key has_chords distance", key, has_chords, distance); }
  friend bool operator==(const Tonality&, const Tonality&) = default;
};

/// With degrees made into pitches, and all moved by `transpose`. Degrees are no more than a shape unless
/// there is a progression, so they are then fitted to the scale at least.
Statement statement_of(const NamedPhrase& phrase, const Tonality& tonality, Fit fit,
                       theory::Semitones transpose);

using SharedStatement = std::shared_ptr<const Statement>;

/// What a statement has from the place `from` up to `to`, when its place 0 falls on `origin`.
struct Passage {
  SharedStatement statement;
  BeatTicks origin;
  BeatTicks from;
  BeatTicks to;
  /// What its owner knows it by.
  std::int64_t ticket = 0;
};

}  // namespace crosstown::composer
