#include "synth/palette.hpp"

#include "core/maths.hpp"
#include "synth/sounds/recipes.hpp"

namespace crosstown::synth {
namespace {

using score::Sound;

/// No note is stretched by more than half of this, so a sound keeps its character across the keyboard.
constexpr theory::Semitones zone_width = 6;
constexpr theory::Pitch lowest_root = 24;
constexpr theory::Pitch highest_root = 108;
constexpr theory::Pitch unpitched_root = 60;

dsp::Sample build(Sound sound, sounds::RootHertz root) {
  switch (sound) {
    case Sound::warm_pad: return sounds::warm_pad(root);
    case Sound::round_bass: return sounds::round_bass(root);
    case Sound::felt_mallet: return sounds::felt_mallet(root);
    case Sound::marimba: return sounds::marimba(root);
    case Sound::electric_piano: return sounds::electric_piano(root);
    case Sound::kalimba: return sounds::kalimba(root);
    case Sound::glass: return sounds::glass(root);
    case Sound::soft_pluck: return sounds::soft_pluck(root);
    case Sound::car_horn: return sounds::car_horn(root);
    case Sound::boom: return sounds::boom(root);
    case Sound::bap: return sounds::bap(root);
    case Sound::hat: return sounds::hat(root);
  }
  __builtin_unreachable();
}

}  // namespace

const Zone& Palette::zone_for(Sound sound, std::optional<theory::Pitch> pitch) {
  if (const auto replaced = replaced_.find(sound); replaced != replaced_.end()) return replaced->second;
  const theory::Pitch nearest_root =
      (pitch.value_or(unpitched_root) + zone_width / 2) / zone_width * zone_width;
  const std::pair key{sound, std::clamp(nearest_root, lowest_root, highest_root)};
  auto found = built_.find(key);
  if (found == built_.end()) {
    const auto root = static_cast<sounds::RootHertz>(nearest_whole(maths::pitch_to_hertz(key.second)));
    found = built_.emplace(key, Zone{build(sound, root), static_cast<double>(root)}).first;
  }
  return found->second;
}

void Palette::replace(Sound sound, Zone zone) { replaced_.insert_or_assign(sound, std::move(zone)); }

}  // namespace crosstown::synth
