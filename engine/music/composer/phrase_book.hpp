// The phrases under `music.phrases`, from text or from bars of a MIDI file.
#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "composer/kept.hpp"
#include "core/declaration.hpp"
#include "instruments/instrument.hpp"
#include "theory/phrase.hpp"

namespace crosstown::composer {

struct NamedPhrase : theory::Phrase {
  std::string name;
  Node written;
  /// Where it was written, and under which key.
  std::string path;
  /// If it names one, its bar lines are checked against this alone.
  std::optional<Meter> meter;
  /// The same for two phrases that have the same notes.
  std::uint64_t fingerprint = 0;
  std::set<std::string> articulations;

  /// Only what is needed to play it.
  void keep(State& state) { state("name phrase", name, static_cast<theory::Phrase&>(*this)); }
};

using SharedPhrase = std::shared_ptr<const NamedPhrase>;

SharedPhrase phrase_in(const Field& field, const std::string& name);
/// Throws an Error unless its bar lines fit one of these metres. It is the first that the message speaks of.
void check_bar_lines(const NamedPhrase& phrase, const std::vector<Meter>& meters);
// These throw an Error if the sound has articulations, but not those. It may be null.
void check_articulation(std::string_view name, instruments::Sound sound);
void check_articulations(const NamedPhrase& phrase, instruments::Sound sound);

struct PhraseBook {
  std::vector<SharedPhrase> phrases;

  /// Null if there is none.
  SharedPhrase find(std::string_view name) const;
  SharedPhrase named(const NameInUse& use) const;
};

/// Adds to the book, and replaces phrases of the same name.
void read(const Field& field, PhraseBook& book);
void describe(const PhraseBook& book, Declaration& key);

}  // namespace crosstown::composer
