#pragma once

// A city's whole chord network, with the odds of each draw.
//
// Scales are counted from the home key: after a change of key, the same network stands on the new one.
#include <algorithm>
#include <cstdint>
#include "composer/settings.hpp"
#include "theory/quality.hpp"

namespace crosstown::lint {

enum class Bucket { day, night };
constexpr auto names_of(Bucket /*unused*/) { return name_array("day", "night"); }

/// An index of the network's scales. The music begins on 0.
using Stop = int;

class Network {
 public:
  /// Throws an Error past the limit on scales.
  explicit Network(const composer::Settings& settings);

  int size() const { return static_cast<int>(scales_.size()); }
  /// `key` counts up from the home key.
  const theory::Scale& scale(Stop stop, theory::Semitones key = 0) const {
    return scales_[stop][theory::PitchClass(key).number()];
  }
  /// Only the day's, if the night draws alike.
  const std::vector<Bucket>& buckets() const { return buckets_; }
  bool holds(Bucket bucket, Stop stop) const { return odds_[bucket][stop] > 0; }
  /// The changes of key that a search can make, with 0 for none.
  const std::vector<theory::Semitones>& key_steps() const { return key_steps_; }

  bool leads(Stop from, Stop to, theory::Semitones key_step, theory::CommonToneRule rule) const {
    return rule.allows(scale(from), scale(to, key_step));
  }
  /// By any change of key that a search can make.
  bool leads(Stop from, Stop to, theory::CommonToneRule rule) const {
    const int counts = shared_counts_[from][to] >> std::min(rule.count, theory::octave + 1);
    return (rule.exact ? counts & 1 : counts) != 0;
  }
  bool has_way_out(Stop from, Bucket bucket, theory::CommonToneRule rule) const;

  /// By the common tones alone. The limit on tension can only raise it.
  double timeout_chance(Stop from, Bucket bucket, theory::CommonToneRule rule) const;

 private:
  /// The chance that one draw is another scale with so many common tones.
  using Spread = std::array<double, theory::octave + 1>;
  struct Prospects {
    Spread same_key{};
    Spread new_key{};
  };

  /// A scale in all twelve keys, packed so that comparing every pair stays within the cache.
  using Tones = std::array<std::uint16_t, theory::octave>;

  void add(Bucket bucket, const std::vector<theory::Quality>& qualities, theory::PitchClass key);
  void survey_from(Stop from, std::span<const Tones> tones);
  static double chance_of_meeting(const Spread& spread, theory::CommonToneRule rule);

  double key_change_;
  std::vector<theory::Semitones> key_steps_;
  /// Each in all twelve keys.
  std::vector<std::vector<theory::Scale>> scales_;
  std::vector<Bucket> buckets_{Bucket::day};
  PerEnum<Bucket, std::vector<double>> odds_;
  PerEnum<Bucket, std::vector<Prospects>> prospects_;
  /// For each pair of stops, bit N is set if some move from the one to the other keeps N tones.
  std::vector<std::vector<std::uint16_t>> shared_counts_;
};

}  // namespace crosstown::lint
