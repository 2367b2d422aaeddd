#include "radar/song_presets.hpp"

namespace crosstown::radar {

namespace {

std::string patch_name(midi::Patch patch) {
  if (patch.is_drum_kit()) return fmt::format("drum kit {}", patch.program);
  if (patch.bank == 0) return fmt::format("program {}", patch.program);
  return fmt::format("program {} of bank {}", patch.program, patch.bank);
}

}  // namespace

SongPresets::SongPresets(const instruments::SoundFont& font, const midi::Song& song, const Warn& warn) {
  for (const midi::SongNote& note : song.notes) {
    if (choices_.contains(note.patch)) continue;
    std::optional<midi::Patch>& choice = choices_[note.patch];
    if (const auto preset = font.nearest(note.patch.bank, note.patch.program))
      choice = {preset->first, preset->second};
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
