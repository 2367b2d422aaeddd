// The parts that a recipe adds together.
#pragma once

#include "instruments/sounds/workbench.hpp"

namespace crosstown::instruments {

using sounds::Waveform;

/// Every frequency of a part that sustains is rounded to fit this, so that it loops with no seam.
inline constexpr Micros recipe_loop = seconds(2);

struct PartKeys {
  double gain = 0;
  std::optional<Micros> decay;
  Micros attack;
  Micros delay;
  std::optional<double> hertz;
  double drop = 0;
  Micros drop_time = seconds(0.05);

  void keys(auto& key) {
    key("gain", gain, "Its level against the other parts, which all start equally loud.", any_decibels);
    key("decay", decay, "How long it takes to fall by 60 dB. With none, it sustains.", Range{0.005, 20});
    key("attack", attack, "How long a part that decays takes to swell.", Range{0, 5});
    key("delay", delay, "The silence before a part that decays.", Range{0, 2});
    key("hertz", hertz, "A frequency of its own, in place of the note's.", Range{20, 12'000, "hertz"});
    key("drop", drop, "How sharp a part that decays starts, as a drum head does.",
        Range{-2400, 3600, "cents"});
    key("drop_time", drop_time, "How long that takes to settle.", Range{0.002, 5});
  }
};

struct PartialKeys : PartKeys {
  std::vector<double> levels;
  std::vector<double> ratios;
  std::vector<Micros> decays;
  int count = 16;
  double slope = -6;
  double even = 1;
  std::optional<double> corner;
  std::optional<double> position;
  double damping = 0.7;
  double stretch = 0;
  double beat = 0;
  double detune = 0;

  void keys(auto& key) {
    PartKeys::keys(key);
    key("levels", levels, "The amplitude of each partial, in place of a slope.", Range{0, 100, "times"});
    key("ratios", ratios, "The frequency of each partial, against the note's. With none, they are harmonics.",
        Range{0.125, 128, "times"});
    key("decays", decays, "The decay of each partial, in place of one that damping shortens.",
        Range{0.005, 20});
    key("count", count, "How many harmonics it has, if no list says.", Range{1, 64, "partials"});
    key("slope", slope, "How their levels change with each octave.", Range{-36, 6, "decibels"});
    key("even", even, "A factor on the even harmonics. A clarinet has little of them.", Range{0, 2, "times"});
    key("corner", corner, "The frequency above which they are softened, as by a soft beater.",
        Range{20, 20'000, "hertz"});
    key("position", position,
        "Where along the string it is plucked, which weakens the harmonics that have a node there.",
        Range{0.02, 0.5, "share"});
    key("damping", damping,
        "How much sooner high partials die. At 1, one that is twice as high lasts half as long.",
        Range{0, 3, "power"});
    key("stretch", stretch,
        "How sharp the high partials are, as on a stiff string. A piano has about 0.0004.",
        Range{0, 0.05, "stiffness"});
    key("beat", beat, "Gives each partial a twin so far above it, as a pair of gongs has.",
        Range{0, 20, "hertz"});
    key("detune", detune, "Gives each partial a twin to either side, as a section of players has.",
        Range{0, 50, "cents"});
  }

  Waveform render(double root_hertz) const;
};

/// Partials, with the defaults of a string.
struct PluckKeys : PartialKeys {
  PluckKeys() {
    decay = seconds(3);
    count = 32;
    position = 0.18;
    corner = 3000;
    stretch = 0.00004;
  }
};

struct FmKeys : PartKeys {
  double carrier = 1;
  double ratio = 1;
  double index = 1;
  std::optional<Micros> index_decay;

  void keys(auto& key) {
    PartKeys::keys(key);
    key("carrier", carrier, "The carrier's frequency, against the note's.", Range{0.125, 32, "times"});
    key("ratio", ratio, "The modulator's frequency, against the note's.", Range{0.125, 32, "times"});
    key("index", index, "How deep the modulation is. It is held back where it would alias.",
        Range{0, 20, "radians"});
    key("index_decay", index_decay, "How long the index of a part that decays takes to fall by 60 dB.",
        Range{0.005, 20});
  }

  Waveform render(double root_hertz) const;
};

struct NoiseKeys : PartKeys {
  double ratio = 1;
  double resonance = 1;

  void keys(auto& key) {
    PartKeys::keys(key);
    key("ratio", ratio, "The centre of its band, against the note's frequency or its own hertz.",
        Range{0.125, 64, "times"});
    key("resonance", resonance, "How narrow its band is.", Range{0.3, 100, "Q"});
  }

  Waveform render(double root_hertz) const;
};

/// Gives a part its level, and one that decays its drop, attack and delay.
Waveform finish_part(Waveform waveform, const PartKeys& keys);

}  // namespace crosstown::instruments
