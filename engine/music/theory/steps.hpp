// Step strings, and how a cycle of any kind is laid over the bars of any metre.
#pragma once

#include <string>
#include <vector>

#include "core/declaration.hpp"
#include "core/meter.hpp"
#include "theory/rhythm.hpp"

namespace crosstown::theory {

/// A run of a cycle that plays straight through within a bar.
struct Stretch {
  BeatTicks place;
  /// Where the cycle stands there, counted on through its repeats.
  BeatTicks position;
  BeatTicks length;
};

/// A cycle that fits 4/4 and not this metre gives each pulse one of its beats: the first and the last to the
/// first and last, the third to a strong pulse and the second to a weak one. A dotted pulse repeats the end
/// of its beat. Any other cycle runs on across bar lines. `bar` counts from 0.
std::vector<Stretch> stretches_of(BeatTicks cycle, const Meter& meter, std::int64_t bar);

/// Where in a bar of 4/4 this place has its like.
BeatTicks place_in_common_time(const Bar& bar, BeatTicks place);

std::vector<Rhythm::Onset> onsets_in(const Rhythm& rhythm, const Bar& bar);

/// A letter a step, such as "x..x ..X_". docs/composing/accompaniment.md has the letters.
class Steps {
 public:
  struct Hit {
    BeatTicks place;
    /// With the steps that hold it.
    BeatTicks length;
    /// Until the next hit.
    BeatTicks room;
    char letter;

    /// A factor on the velocity.
    double stress() const;
    /// A digit plays from a density of so many tenths, and a ? on the toss of a coin.
    bool plays(Share density, Rng& rng) const;
  };

  Steps() = default;
  /// Throws an Error for a strange letter, or for bars of different lengths.
  explicit Steps(std::string_view text);

  bool is_empty() const { return letters_.empty(); }
  const std::string& letters() const { return letters_; }
  std::vector<Hit> hits_in(const Meter& meter, std::int64_t bar, BeatTicks step) const;
  /// Once through, so as to end with the bar.
  std::vector<Hit> hits_ending(const Meter& meter, BeatTicks step) const;

 private:
  void add_hits(Stretch stretch, BeatTicks step, std::vector<Hit>& hits) const;

  std::string letters_;
};

void read(const Field& field, Steps& steps);
void describe(const Steps& steps, Declaration& key);

}  // namespace crosstown::theory
