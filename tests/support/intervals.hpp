// What the layers of a piece hold against each other.
#pragma once

#include <fmt/format.h>
#include <map>

#include "support/staged.hpp"

namespace crosstown {

/// Each semitone and minor ninth that lasts 0.35 s, between a layer of the scenario's own and any other,
/// unless both notes are written.
inline std::string held_clashes(const Piece& piece) {
  constexpr Frames held{16'800};
  std::map<score::NoteId, Frames> released;
  for (const auto& release : piece.all<score::Release>()) released.emplace(release.id, release.frame);
  const auto end_of = [&](const Timed<score::Note>& note) {
    const Frames end = note.length ? note.frame + *note.length : piece.summary.length;
    return released.contains(note.id) ? std::min(end, released.at(note.id)) : end;
  };
  std::string found;
  std::vector<Timed<score::Note>> sounding;
  for (const auto& note : piece.all<score::Note>()) {
    std::erase_if(sounding, [&](const auto& other) { return end_of(other) < note.frame + held; });
    if (!note.pitch || end_of(note) < note.frame + held) continue;
    for (const auto& other : sounding) {
      const int interval = std::abs(*other.pitch - *note.pitch);
      if ((interval == 1 || interval == 13) && other.layer != note.layer &&
          !(other.is_written && note.is_written) &&
          !(other.layer->is_built_in() && note.layer->is_built_in()))
        found +=
            fmt::format("{} and {} at beat {}; ", other.layer->name, note.layer->name, in_beats(note.beat));
    }
    sounding.push_back(note);
  }
  return found;
}

}  // namespace crosstown
