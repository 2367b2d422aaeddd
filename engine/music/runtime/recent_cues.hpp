// The notes that sound, are about to, or have just ended, with their harmony and their section. A restored
// save plays them again in a short, silent run-up, so that each is where it had got to, and the room is still
// ringing.
#pragma once

#include "composer/voice_allocator.hpp"

namespace crosstown::runtime {

class RecentCues {
 public:
  static constexpr Micros run_up = seconds(2);

  /// It forgets the notes of a scenario that has been left.
  void follow(const score::Cue& cue);
  /// The audio has got to `heard`. `voices` knows which notes a pedal is holding.
  void forget_old_ones(Frames heard, SampleRate rate, const composer::Voices& voices);
  void keep(State& state) {
    state("notes harmonies sections", State::quietly(notes_), harmonies_, sections_);
  }
  /// For a patch, which may have moved the music to another.
  void put_in_section(const std::string& name);

  /// In no order. A note that began before the run-up is cut to begin with that.
  std::vector<score::Cue> cues_up_to(Frames heard, const Timeline& timeline) const;

 private:
  struct Ringing {
    /// As the last ramp has left it.
    score::Note note;
    BeatTicks beat;
    Frames onset;
    /// When it was released, and over how long.
    std::optional<std::pair<Frames, Frames>> release;

    /// When it begins to fade, and over how long.
    std::pair<Frames, Frames> fade() const;
    std::optional<score::Note> from(Frames start, SampleRate rate) const;
    void keep(State& state) { state("note beat onset release", note, beat, onset, release); }
  };

  template <class Change>
  struct Timed {
    BeatTicks beat;
    Frames frame;
    Change change;

    void keep(State& state) { state("beat frame change", beat, frame, change); }
  };

  Ringing* find(score::NoteId id);

  /// In order of id.
  std::vector<Ringing> notes_;
  /// From the one that was in force as the audio was last heard of.
  std::vector<Timed<score::HarmonyChange>> harmonies_;
  std::vector<Timed<std::string>> sections_;
};

}  // namespace crosstown::runtime
