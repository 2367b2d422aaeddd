// What a piece did, as short text to compare.
#pragma once

#include <fmt/format.h>

#include "support/staged.hpp"

namespace crosstown::composer {

inline std::string sections_of(const Piece& piece) {
  std::string text;
  for (const auto& section : piece.all<score::SectionChange>())
    text += fmt::format("{}@{} ", section.name, in_beats(section.beat));
  return text;
}

inline std::string chords_of(const Piece& piece) {
  std::string text;
  for (const auto& change : piece.all<score::HarmonyChange>())
    text += fmt::format("{}@{} ", change.chord ? change.chord->symbol : "-", in_beats(change.beat));
  return text;
}

inline std::string played(const Piece& piece, const char* layer, double to_second = 1e9) {
  std::string text;
  for (const auto& note : piece.notes(layer, 0, to_second))
    text += fmt::format("{}@{:.4g} ", note.pitch ? theory::pitch_name(*note.pitch) : note.sound->name,
                        in_beats(note.beat));
  return text;
}

inline std::string parameter(double time, double value) {
  return line(time, "parameter", fmt::format("'name':'danger','value':{}", value));
}

inline std::string fault_of(const std::string& yaml) {
  return error_of([&] { compose_score(yaml, 1); });
}

}  // namespace crosstown::composer
