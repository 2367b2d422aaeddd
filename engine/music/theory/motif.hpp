// A theme as bars of melody, the small changes that a composer makes to one, and the family that grows from
// them.
#pragma once

#include <vector>

#include "core/random.hpp"
#include "theory/phrase.hpp"

namespace crosstown::theory {

/// A bar of melody. Each note lasts until the next, and its pitch is only a shape until it meets a chord.
struct Motif {
  struct Note {
    BeatTicks place;
    Pitch pitch;

    friend bool operator==(const Note&, const Note&) = default;
  };

  std::vector<Note> notes;
  /// Of the last note. It lies past the bar line if that is tied over.
  BeatTicks end;

  friend bool operator==(const Motif&, const Motif&) = default;
};

/// Every change keeps to the places, the pace and the syncopation that the theme itself has.
class Idiom {
 public:
  /// `line` has one note at a time. A strict idiom has no note that is quicker than the theme's.
  Idiom(const Phrase& line, PitchSet scale, const Meter& meter, bool is_strict);

  const std::vector<Motif>& bars() const { return bars_; }
  BeatTicks bar_length() const { return bar_length_; }
  /// Whether it has enough notes, over enough of the bar, to be an idea. Any other bar is a reply or a
  /// breath.
  bool is_full(const Motif& motif) const;

  /// Adds, drops or moves a note, or takes another bar's ending. `activity`, from 0 to 1, favours adding.
  Motif with_new_rhythm(const Motif& motif, double activity, Rng& rng) const;
  Motif with_new_contour(Motif motif, Rng& rng) const;
  /// Its first half, once and then a rest, or twice.
  Motif head_of(const Motif& motif, bool repeats) const;

  static constexpr int family_size = 5;
  /// One of the family that this seed grows from the theme, which must have a full bar. The first two come
  /// from its opening. Each keeps its core for good, and takes a new turn in about every tenth statement.
  Motif relative(Seed family, int member, int statement) const;

 private:
  void add_note(Motif& motif, Rng& rng) const;
  void move_note(Motif& motif, Rng& rng) const;
  void graft(Motif& motif, Rng& rng) const;
  bool is_idiomatic(const Motif& motif, const Motif& before) const;
  int syncopations_in(const Motif& motif) const;
  BeatTicks middle() const { return pulses_[pulses_.size() / 2]; }

  PitchSet scale_;
  BeatTicks bar_length_;
  std::vector<BeatTicks> pulses_;
  std::vector<Motif> bars_;
  std::vector<Motif> full_bars_;
  std::vector<BeatTicks> places_;
  BeatTicks shortest_;
  std::size_t most_notes_ = 0;
  int most_syncopations_ = 0;
};

/// Upside down, about its first note.
Motif inverted(Motif motif);

}  // namespace crosstown::theory
