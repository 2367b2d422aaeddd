// The layers of the music. Each lives in its own file.
#pragma once

#include <memory>

#include "composer/stage.hpp"

namespace crosstown::composer {

std::unique_ptr<Part> make_pads(Stage& stage);
std::unique_ptr<Part> make_pulses(Stage& stage);
std::unique_ptr<Part> make_bass(Stage& stage);
std::unique_ptr<Part> make_drums(Stage& stage);
std::unique_ptr<Part> make_horns(Stage& stage);
std::unique_ptr<Part> make_engines(Stage& stage);
std::unique_ptr<Part> make_trains(Stage& stage);
std::unique_ptr<Part> make_warnings(Stage& stage);
std::unique_ptr<Part> make_interface(Stage& stage);
std::unique_ptr<Part> make_chords(Stage& stage);

/// 1 on the bar line, and less for weaker places in the bar.
inline double metric_weight(BeatTicks at) {
  if (at % one_bar == BeatTicks{}) return 1;
  if (at % one_beat == BeatTicks{}) return 0.6;
  return at % (one_beat / 2) == BeatTicks{} ? 0.35 : 0.2;
}

/// High notes tire the ear sooner, so they lose 2 dB an octave.
inline double register_gain(theory::Pitch pitch) {
  return maths::exp2((theory::window_centre - pitch) / 36.0);
}

/// Turns a note around, so that it swells to its attack as it ends.
inline void reverse(score::Note& note) {
  note.reverse = true;
  note.fade_in = std::max(note.fade_in, note.length.value_or(Frames{}) / 3);
}

/// 0, 1, 2, 1, 0, 1... for three items.
inline std::size_t there_and_back(std::size_t turn, std::size_t items) {
  const std::size_t lap = std::max<std::size_t>(1, 2 * (items - 1));
  return std::min(turn % lap, lap - turn % lap);
}

/// Takes the items of a list in turn.
template <class Item>
const Item& in_turn(const std::vector<Item>& items, std::size_t turn) {
  return items[turn % items.size()];
}

}  // namespace crosstown::composer
