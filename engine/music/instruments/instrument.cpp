#include "instruments/instrument.hpp"

#include <algorithm>

namespace crosstown::instruments {
std::vector<Sound>& built_in_sounds() {
  static std::vector<Sound> all{
#define SOUND(name) &sounds::name,
#include "instruments/sounds/list.inc"
#undef SOUND
  };
  return all;
}

std::vector<std::string_view> names_of(std::span<const Sound> sounds) {
  return mapped(sounds, [](Sound sound) { return std::string_view(sound->name); });
}

std::vector<Sound> Instruments::all() const {
  std::vector<Sound> sounds = built_in_sounds();
  const std::vector<std::string_view> built_in_names = names_of(sounds);
  for (const auto& row : own_) {
    if (!find_name(row->name, built_in_names)) sounds.push_back(row.get());
  }
  return sounds;
}

Sound Instruments::named(std::string_view name) const {
  const std::vector<Sound> sounds = all();
  return sounds[require_name("sound", name, names_of(sounds))];
}

Sound Instruments::piece_of(Sound kit, std::string_view name) const {
  const std::string whole = fmt::format("{}.{}", kit->name, name);
  const auto found = std::ranges::find_if(own_, [&](const auto& row) { return same_name(row->name, whole); });
  return found != own_.end() ? found->get() : nullptr;
}

Sound Instruments::in_place_of(Sound sound) const {
  const auto found = std::ranges::find(own_, sound->name, &Instrument::name);
  return found != own_.end() ? found->get() : sound;
}

void read(const Field& field, Sound& sound) {
  const Instruments built_ins;
  const Instruments& table =
      field.scope != nullptr ? *static_cast<const SoundScope*>(field.scope)->sounds : built_ins;
  sound = field.parse([&](std::string_view name) { return table.named(name); });
}

void describe(Sound sound, Declaration& key) {
  key.set(Declaration::Kind::text, sound != nullptr ? sound->name : "");
  key.choices = names_of(built_in_sounds());
}

}  // namespace crosstown::instruments
