#include "theory/voicing.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <numeric>
#include <tuple>

namespace crosstown::theory {
namespace {

constexpr Pitch muddy_below = 57;

constexpr Semitones small_step = 4;
constexpr int candidate_voicings = 32;

/// Costs are in hundredths of a semitone clash.
constexpr int semitone_clash = 100;

int clash(Pitch a, Pitch b) {
  const Semitones interval = std::abs(a - b);
  if (interval == 0) return 10 * semitone_clash;
  if (interval == 1) return semitone_clash;
  if (std::min(a, b) < muddy_below && interval < 4) return interval == 2 ? 70 : 30;
  switch (interval % octave) {
    case 1: return 60;
    case 6: return 30;
    case 11: return 12;
    case 0: return 10;  // Smooth, but it wastes a voice.
    default: return interval == 2 ? 12 : 0;
  }
}

int clash_with_root(Pitch pitch, PitchClass root) {
  switch (PitchClass(pitch - root.number()).number()) {
    case 1: return 60;
    case 6: return 20;
    case 8: return 15;
    default: return 0;
  }
}

int total_clash(std::span<const Pitch> pitches, PitchClass root) {
  int total = 0;
  for (std::size_t i = 0; i < pitches.size(); ++i) {
    total += clash_with_root(pitches[i], root);
    for (std::size_t j = 0; j < i; ++j) total += clash(pitches[i], pitches[j]);
  }
  return total;
}

Pitch home_of(int voice, int size) {
  const Semitones spacing = size <= 5 ? 5 : 3;
  const int rank = (voice + 1) / 2;
  return window_centre + spacing * (voice % 2 == 1 ? rank : -rank);
}

/// Grows with the square, so that registers hold over an hour of random steps.
int cost_of_straying(Pitch pitch, int voice, int size) {
  const Semitones distance = pitch - home_of(voice, size);
  return distance * distance;
}

/// A window being filled, voice by voice.
class Draft {
 public:
  Draft(const Window& from, const Scale& scale) : from_(from), scale_(scale), window_(from) {}

  void keep(int voice) { settle(voice, from_[voice]); }

  /// Looks further than a small step only when no new tone is that close.
  void move(int voice, bool may_stay) {
    Pitch best = 0;
    int lowest = std::numeric_limits<int>::max();
    for (Semitones step = 0; step <= small_step || best == 0; ++step) {
      for (const Pitch pitch : {from_[voice] - step, from_[voice] + step}) {
        if (!is_free(pitch) || (step == 0 && !may_stay)) continue;
        const int cost = cost_of_adding(voice, pitch);
        if (cost < lowest) std::tie(best, lowest) = std::pair{pitch, cost};
      }
    }
    settle(voice, best);
  }

  const Window& window() const { return window_; }
  int cost() const { return cost_; }

 private:
  bool is_free(Pitch pitch) const {
    return pitch >= lowest_voice && scale_.contains(pitch) && std::ranges::count(settled_, pitch) == 0;
  }

  int cost_of_adding(int voice, Pitch pitch) const {
    int cost = clash_with_root(pitch, scale_.root()) + 3 * std::abs(pitch - from_[voice]) +
               cost_of_straying(pitch, voice, static_cast<int>(from_.size()));
    for (const Pitch other : settled_) cost += clash(pitch, other);
    // Landing on another voice's old note would sound like no move at all.
    if (pitch != from_[voice] && std::ranges::count(from_, pitch) > 0) cost += 2 * semitone_clash;
    return cost;
  }

  void settle(int voice, Pitch pitch) {
    cost_ += cost_of_adding(voice, pitch);
    window_[voice] = pitch;
    settled_.push_back(pitch);
  }

  const Window& from_;
  const Scale& scale_;
  Window window_;
  std::vector<Pitch> settled_;
  int cost_ = 0;
};

/// Settles the voices in many random orders and takes the smoothest result.
Window best_voicing(const Window& from, const Scale& scale, int keep, bool may_stay, Rng& rng) {
  std::vector<int> order(from.size());
  std::iota(order.begin(), order.end(), 0);
  Window best;
  int lowest = std::numeric_limits<int>::max();
  for (int attempt = 0; attempt < candidate_voicings; ++attempt) {
    rng.shuffle(order);
    Draft draft(from, scale);
    std::vector<int> movers;
    int kept = 0;
    for (const int voice : order) {
      const bool stays = kept < keep && scale.contains(from[voice]);
      kept += stays ? 1 : 0;
      if (stays) draft.keep(voice);
      else movers.push_back(voice);
    }
    for (const int voice : movers) draft.move(voice, may_stay);
    if (draft.cost() < lowest) std::tie(best, lowest) = std::pair{draft.window(), draft.cost()};
  }
  return best;
}

/// What it is worth to have a tone of the chord in the voicing at all.
int worth_of(PitchClass tone, const Chord& chord) {
  if (tone == chord.root.pitch_class() + fifth) return 180;
  if (tone == chord.bass.pitch_class()) return 220;
  const bool is_colour =
      chord.intervals.size() > 4 && tone != chord.root.pitch_class() && !chord.guide_tones().contains(tone);
  return is_colour ? 300 : 500;
}

struct Leading {
  Window voices;
  int cost = 0;

  Leading with(Pitch pitch, const Window& from, const Chord& chord, Pitch home) const {
    const Semitones motion = pitch - from[voices.size()];
    Leading next{voices, cost + 25 * std::abs(motion) + (pitch - home) * (pitch - home)};
    bool is_new_tone = true;
    for (std::size_t other = 0; other < voices.size(); ++other) {
      const Semitones interval = std::abs(pitch - voices[other]) % octave;
      const bool is_parallel = motion != 0 && motion == voices[other] - from[other] && interval % fifth == 0;
      next.cost += clash(pitch, voices[other]) + (is_parallel ? 60 : 0);
      is_new_tone &= interval != 0;
    }
    if (is_new_tone) next.cost -= worth_of(PitchClass(pitch), chord);
    next.voices.push_back(pitch);
    return next;
  }
};

}  // namespace

// A beam search: the best few ways of placing the voices so far are each tried with every place for the next.
Window lead_to_chord(const Window& from, const Chord& chord, const Window& homes, Pitch lowest) {
  constexpr std::size_t beam = 48;
  constexpr Semitones reach = 8;
  PitchSet tones;
  for (const Fifths interval : chord.intervals) tones.add((chord.root + interval).pitch_class());
  std::vector<Leading> best(1);
  for (std::size_t voice = 0; voice < from.size(); ++voice) {
    const Pitch low = std::max(lowest, from[voice] - reach);
    std::vector<Leading> tried;
    for (Pitch pitch = tones.climb(low - 1, 1); pitch <= low + 2 * reach; pitch = tones.climb(pitch, 1)) {
      for (const Leading& so_far : best) tried.push_back(so_far.with(pitch, from, chord, homes[voice]));
    }
    std::ranges::stable_sort(tried, {}, &Leading::cost);
    tried.resize(std::min(tried.size(), beam));
    best = std::move(tried);
  }
  return best.front().voices;
}

Window homes_of_window(int size) {
  Window homes(size);
  for (int voice = 0; voice < size; ++voice) homes[voice] = home_of(voice, size);
  return homes;
}

Window open_window(const Scale& scale, int size, Rng& rng) {
  Window homes = homes_of_window(size);
  for (Pitch& home : homes) home += rng.between(-1, 1);
  return best_voicing(homes, scale, 0, true, rng);
}

Window lead_window(const Window& window, const Scale& scale, int keep, Rng& rng) {
  return best_voicing(window, scale, keep, false, rng);
}

double roughness(std::span<const Pitch> pitches, PitchClass root) {
  return std::min(1.0, total_clash(pitches, root) / (semitone_clash * static_cast<double>(pitches.size())));
}

}  // namespace crosstown::theory
