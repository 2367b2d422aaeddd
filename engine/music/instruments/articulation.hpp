// How one zone of an instrument plays one note: its tuning, level, envelope and filter.
#pragma once

#include <functional>
#include <optional>

#include "core/declaration.hpp"
#include "instruments/keystroke.hpp"
#include "instruments/motion.hpp"

namespace crosstown::instruments {

struct Articulation {
  double cents = 0;
  /// On top of the note's own gain, which has General MIDI's law of velocity in it already.
  double decibels = 0;
  /// The same as a factor, which may be zero, or negative to turn the wave over.
  double gain = 1;
  double pan = 0;
  /// Of a stereo sound: 0 is mono, and -1 swaps the sides.
  double width = 1;
  /// The share of it that goes to the reverb, whatever its layer sends.
  double reverb = 0;
  /// How far into its recording it starts, at the recording's own rate.
  Frames skip;
  /// In seconds, before it starts.
  double wait = 0;
  /// In decibels for each second that the key was down, for a sound of its release.
  double ebb = 0;
  Motion motion;
};

using Articulate = std::function<void(Articulation&, const Keystroke&)>;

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

  void operator()(Articulation& articulation, const Keystroke& stroke) const;
};

/// A number stands for the cutoff.
void read(const Field& field, ShapeKeys::LowPass& low_pass);
void describe(const ShapeKeys::LowPass& low_pass, Declaration& key);

}  // namespace crosstown::instruments
