#include "radar/song_presets.hpp"

namespace crosstown::radar {

namespace {

/// As General MIDI players do: the same program in the first bank, and then the first program or kit.
std::optional<midi::Patch> nearest_preset(const instruments::SoundFont& font, midi::Patch wanted) {
  const int first_bank = wanted.is_drum_kit() ? midi::Patch::drum_bank : 0;
  for (const midi::Patch patch :
       {wanted, midi::Patch{first_bank, wanted.program}, midi::Patch{first_bank, 0}}) {
    if (font.has(patch.bank, patch.program)) return patch;
  }
  return {};
}

std::string patch_name(midi::Patch patch) {
  if (patch.is_drum_kit()) return fmt::format("drum kit {}", patch.program);
  if (patch.bank == 0) return fmt::format("program {}", patch.program);
  return fmt::format("program {} of bank {}", patch.program, patch.bank);
}

}  // namespace

SongPresets::SongPresets(const instruments::SoundFont& font, const midi::Song& song, const Warn& warn) {
  for (const midi::SongNote& note : song.notes) {
    if (choices_.contains(note.patch)) continue;
    const std::optional<midi::Patch> choice = choices_[note.patch] = nearest_preset(font, note.patch);
    if (!choice || choice->program != note.patch.program)
      warn(fmt::format("the SoundFont has no {}, so {} plays in its place", patch_name(note.patch),
                       choice ? patch_name(*choice) : "a built-in sound"));
    if (choice && !instruments_.contains(*choice))
      instruments_.emplace(*choice, font.instrument(choice->bank, choice->program, patch_name(*choice)));
  }
}

instruments::Sound SongPresets::sound_for(midi::Patch patch) const {
  const auto choice = choices_.find(patch);
  return choice != choices_.end() && choice->second ? &instruments_.at(*choice->second) : nullptr;
}

}  // namespace crosstown::radar
