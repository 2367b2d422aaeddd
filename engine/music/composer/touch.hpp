// How a written layer plays its notes, whichever generator chooses them.
#pragma once

#include <optional>

#include "instruments/instrument.hpp"

namespace crosstown::composer {

/// How far a phrase gives way to the harmony.
enum class Fit {
  none,
  scale,
  /// Strong and long notes take tones of the chord, and the rest take tones of the scale.
  chord,
  /// It moves with the chord's root, as a riff does, and is then fitted to the chord.
  root
};

constexpr auto names_of(Fit /*unused*/) { return name_array("none", "scale", "chord", "root"); }

struct Touch {
  bool enabled = true;
  instruments::Sound sound = &sounds::felt_mallet;
  double velocity = 80;
  Share humanise = percent(8);
  double pan = 0;
  double spread = 0;
  double hold = 1;
  Micros attack = seconds(0.003);
  std::optional<Micros> release;
  /// For a sound that has no release of its own.
  Micros usual_release = seconds(0.4);
  Micros glide;
  double vibrato = 0;
  double tremolo = 0;

  void keys(auto& key) {
    key("enabled", enabled, "Whether the layer plays.");
    key("sound", sound, "The sound of a note that names none.");
    key("velocity", velocity, "How hard an ordinary note is played.", Range{1, 127, "MIDI velocity"});
    key("humanise", humanise, "How far each note's velocity may stray.", Range{0, 0.5, "share"});
    key("pan", pan, "Its place, from left to right.", Range{-1, 1, "side"});
    key("spread", spread, "How far to the right a note moves for each octave above C4.",
        Range{-1, 1, "side"});
    key("hold", hold, "How long a note is held, against its written length.", Range{0.05, 16, "times"});
    key("attack", attack, "How long a note takes to swell.", Range{0, 10});
    key("release", release,
        "How long a note takes to fade once it is let go. With none, it is the sound's own, or a short one.",
        Range{0.005, 10});
    key("glide", glide, "How long a note takes to slide from the last, if they touch.", Range{0, 2});
    key("vibrato", vibrato, "The swing of a long note's pitch, to either side.", Range{0, 100, "cents"});
    key("tremolo", tremolo, "How far a note's level dips, six times a beat.", any_share);
  }
};

}  // namespace crosstown::composer
