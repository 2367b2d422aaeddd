#include "composer/harmony.hpp"

#include <algorithm>
#include <numeric>

namespace crosstown::composer {

Harmony::Harmony(const Settings& settings, int groups, Seed seed)
    : settings_(settings),
      rng_(seed, "harmony"),
      key_(settings.key ? settings.key->tonic.pitch_class()
                        : theory::PitchClass(Rng(seed, "key").between(0, theory::octave - 1))),
      scale_(settings.named_scale() != nullptr ? settings.key->key().scale()
                                               : settings.qualities.day.front().scales(key_).front()),
      window_(theory::open_window(scale_, groups, rng_)) {}

void Harmony::keep(State& state) {
  state("rng key scale window chord chord_key", rng_, key_, scale_, window_, chord_, chord_key_);
  state("distance upcoming week is_night", distance_, upcoming, season.week, season.is_night);
  if (window_.empty()) fail("its harmony has no notes");
}

theory::PitchSet Harmony::chord_tones() const {
  if (chord_) return chord_->is_silent ? scale_.tones() : chord_->tones();
  theory::PitchSet tones;
  for (const theory::Pitch tone : window_) tones.add(theory::PitchClass(tone));
  tones.add(scale_.root());
  return tones;
}

theory::Pitch Harmony::climb(theory::Pitch pitch, int rungs) const {
  return theory::within(chord_tones().climb(pitch, rungs), theory::lowest_voice, theory::highest_voice);
}

// Fewer common tones make bolder changes, so the music grows restless with the city.
// Many groups could ask for more tones than a scale has, which would hold one chord for weeks.
int common_tones_for(const Settings& settings, int groups, const theory::Scale& scale, int week) {
  const int usual = std::min(groups, scale.tones().size()) - 1;
  const int lost = settings.weeks_per_tone > 0 ? week / settings.weeks_per_tone : 0;
  return std::max(1, settings.common_tones.value_or(usual) - lost);
}

// A named scale keeps its notes, and only the root moves: home, or to a note that has its fifth.
theory::Scale Harmony::draw_root(const theory::Scale& home) {
  std::vector<theory::PitchClass> roots{home.root(), home.root()};
  for (const theory::PitchClass tone : home.pitch_classes()) {
    if (home.tones().contains(tone + theory::fifth)) roots.push_back(tone);
  }
  if (roots.back() == home.root()) roots.push_back(home.pitch_classes().back());
  const theory::PitchClass root = rng_.pick(roots);
  return root == home.root() ? home : home.on(root, theory::LowVoicing::roots);
}

score::HarmonyChange Harmony::change(const Request& request) {
  theory::PitchClass key = key_;
  const theory::NamedScale* const named = settings_.named_scale();
  theory::Window window;
  const auto draw = [&] {
    if (named != nullptr) return draw_root(theory::Scale(key_, named->name, named->intervals));
    if (request.new_key) key = key_ + rng_.pick(key_steps);
    return theory::draw_scale(request.night ? settings_.qualities.night : settings_.qualities.day, key, rng_);
  };
  const auto is_smooth_enough = [&](const theory::Scale& scale) {
    window = theory::lead_window(window_, scale, request.common_tones, rng_);
    return theory::roughness(window, scale.root()) <= settings_.tension;
  };
  const theory::Search search = theory::search_network(
      scale_,
      named != nullptr ? theory::CommonToneRule{0}
                       : theory::CommonToneRule{request.common_tones, settings_.exact_tones},
      draw, is_smooth_enough);
  const theory::PitchSet before = scale_.tones();
  if (search.found) {
    key_ = key;
    scale_ = *search.found;
    window_ = window;
    chord_.reset();
  }
  score::HarmonyChange change =
      report(request.cause, search.found ? score::Outcome::found : score::Outcome::timeout);
  change.search = {request.common_tones, before.common_with(scale_.tones()), search.attempts};
  return change;
}

theory::Semitones Harmony::step_toward_middle() {
  static constexpr std::array sizes{2, 2, 3, 5};
  const theory::Semitones size = rng_.pick(sizes);
  const bool is_high =
      std::accumulate(window_.begin(), window_.end(), 0) > theory::window_centre * std::ssize(window_);
  return is_high && std::ranges::min(window_) - size >= theory::lowest_voice ? -size : size;
}

score::HarmonyChange Harmony::transpose(score::HarmonyCause cause, std::optional<theory::Semitones> step) {
  if (!step) step = step_toward_middle();
  chord_.reset();
  key_ = key_ + *step;
  scale_ = scale_.transposed(*step);
  for (theory::Pitch& pitch : window_)
    pitch = theory::within(pitch + *step, theory::lowest_voice, theory::highest_voice);
  return report(cause, score::Outcome::transposed);
}

score::HarmonyChange Harmony::take(score::HarmonyCause cause, theory::PitchClass root,
                                   const theory::Window& notes) {
  const auto intervals = mapped(notes, [&](theory::Pitch pitch) { return pitch - root.number(); });
  scale_ = theory::Scale(root, "", intervals);
  window_ = notes;
  chord_.reset();
  return report(cause, score::Outcome::set);
}

score::HarmonyChange Harmony::take(score::HarmonyCause cause, const theory::Chord& chord, theory::Key key) {
  const theory::Window homes = theory::homes_of_window(static_cast<int>(window_.size()));
  window_ = theory::lead_to_chord(cause == "start" ? homes : window_, chord, homes);
  scale_ = chord.scale_in(key);
  chord_ = chord;
  chord_key_ = key;
  key_ = key.tonic.pitch_class() + -shift();
  return report(cause, score::Outcome::set);
}

}  // namespace crosstown::composer
