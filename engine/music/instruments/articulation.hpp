// How one zone of an instrument plays one note: its tuning, level, envelope and filter.
#pragma once

#include <functional>
#include <optional>

#include "core/declaration.hpp"

namespace crosstown::instruments {

/// A level from 0 to 1 over the life of a note. Times are seconds. Those of the two falls are for the whole
/// way from 1 to 0, so a fall to the sustain takes only its share.
struct Contour {
  float delay = 0;
  float attack = 0;
  float hold = 0;
  float decay = 0;
  float sustain = 1;
  float release = 0;

  bool is_rising(double time) const { return time < delay + attack; }
  double while_held(double time) const;
};

/// A contour of loudness rises in amplitude, and then falls in decibels, of which it spans this many.
inline constexpr double contour_decibels = 96;

/// A triangle wave, and how far it moves each thing to either side.
struct Wobble {
  float delay = 0;
  float hertz = 0;
  float cents = 0;
  float cutoff_cents = 0;
  float decibels = 0;

  bool is_still() const { return cents == 0 && cutoff_cents == 0 && decibels == 0; }
  double at(double time) const;
};

/// What changes as a note sounds.
struct Motion {
  std::optional<Contour> loudness;
  /// Of a two-pole low-pass, or zero for none.
  float cutoff_hertz = 0;
  float resonance = 0.70710678F;
  /// A second contour, and how far it moves each thing at its top.
  Contour sweep;
  float sweep_cents = 0;
  float sweep_cutoff_cents = 0;
  Wobble vibrato;
  Wobble wobble;

  bool is_still() const {
    return !loudness && cutoff_hertz == 0 && sweep_cents == 0 && vibrato.is_still() && wobble.is_still();
  }
};

struct Articulation {
  double cents = 0;
  /// On top of the note's own gain, which has General MIDI's law of velocity in it already.
  double decibels = 0;
  double pan = 0;
  /// In seconds, before it starts.
  double wait = 0;
  /// In decibels for each second that the key was down, for a sound of its release.
  double ebb = 0;
  Motion motion;
};

struct Keystroke {
  int key = 60;
  int velocity = 100;
};

using Articulate = std::function<void(Articulation&, Keystroke)>;

/// An envelope as a scenario or an SFZ file gives it, with falls of `span` decibels in their times.
Contour loudness_contour(Contour written, double span);

/// The keys that shape a zone, or every zone of an instrument.
struct ShapeKeys {
  struct Envelope {
    Micros delay;
    Micros attack;
    Micros hold;
    std::optional<Micros> decay;
    std::optional<Share> sustain;
    Micros release = seconds(0.2);

    void keys(auto& key) {
      constexpr Range any_time{0, 100};
      key("delay", delay, "The silence before it rises.", any_time);
      key("attack", attack, "How long it takes to rise.", any_time);
      key("hold", hold, "How long it stays at the top.", any_time);
      key("decay", decay, "How long it would take to fall by 60 dB, on its way to the sustain.", any_time);
      key("sustain", sustain,
          "The amplitude at which it stays. With none, it is 0 if there is a decay, and otherwise 1.",
          any_share);
      key("release", release, "How long it takes to fall by 60 dB once it is let go.", any_time);
    }
  };

  struct LowPass {
    double hertz = 2000;
    std::optional<double> soft;
    Share resonance;
    Share keytrack;
    double sweep = 0;
    Micros settle = seconds(0.2);

    void keys(auto& key) {
      key("hertz", hertz, "The cutoff at the hardest velocity, for C4.", Range{20, 20'000, "hertz"});
      key("soft", soft, "The cutoff at the softest velocity. With none, velocity does not move it.",
          Range{20, 20'000, "hertz"});
      key("resonance", resonance, "How much it rings at the cutoff.", any_share);
      key("keytrack", keytrack, "How far the cutoff follows the pitch.", any_share);
      key("sweep", sweep, "Where the cutoff starts. Below 0 it opens, as brass does.",
          Range{-9600, 9600, "cents"});
      key("settle", settle, "How long the sweep takes.", Range{0.001, 100});
    }
  };

  double tune = 0;
  double pan = 0;
  std::optional<Envelope> envelope;
  std::optional<LowPass> low_pass;
  std::optional<std::string> choke;

  void keys(auto& key) {
    key("tune", tune, "How far to tune it.", Range{-4800, 4800, "cents"});
    key("pan", pan, "Its place, from left to right, which is added to the note's.", Range{-1, 1, "side"});
    key("envelope", envelope, "How its level moves. With none, the layer's own fades shape it.");
    key("low_pass", low_pass, "A low-pass on each note. One number stands for its cutoff in hertz.");
    key("choke", choke, "A name for a group in which each note cuts off the last, as a hi-hat's do.");
  }

  void operator()(Articulation& articulation, Keystroke stroke) const;
};

/// A number stands for the cutoff.
void read(const Field& field, ShapeKeys::LowPass& low_pass);
void describe(const ShapeKeys::LowPass& low_pass, Declaration& key);

}  // namespace crosstown::instruments
