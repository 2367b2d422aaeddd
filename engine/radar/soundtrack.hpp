// The sound of a run, as cues: the whole song, a ping and a blast for each hit, and the explosions of labels.
#pragma once

#include <queue>

#include "radar/band.hpp"
#include "radar/run.hpp"
#include "radar/sequencer.hpp"
#include "score/cue.hpp"

namespace crosstown::radar {

class Soundtrack {
 public:
  static constexpr std::size_t most_voices = 512;

  /// `chart` and `presets` must outlive it.
  Soundtrack(const Chart& chart, const Run& run, const SongPresets& presets, SampleRate rate);

  /// It ends in silence.
  Frames length() const { return length_; }
  /// Plays the cues that lie before `end` and have not been played.
  void play_until(Frames end, score::CueSink& sink);
  /// How many notes have found every voice busy.
  std::int64_t dropped() const { return dropped_; }

 private:
  struct Due {
    Frames frame;
    std::variant<BandNote, score::Effects, score::FadeOut> what;
  };

  void add_hit(const Shot& shot);
  void add_explosion(Frames at, double gain, double cents, double pan);
  void add_effect(Frames at, const score::Note& note) {
    due_.push_back({at, BandNote{.note = note, .tail = note.fade_out}});
  }
  void start_note(BandNote played, Frames at, score::CueSink& sink);
  void play_controls_before(Frames end, score::CueSink& sink);

  const Chart& chart_;
  SampleRate rate_;
  Band band_;
  Sequencer sequencer_;
  /// In order of time.
  std::vector<Shot> hits_;
  std::optional<Frames> sinking_;
  Frames fade_start_;
  Frames length_;

  Frames position_;
  std::size_t next_note_ = 0;
  std::size_t next_control_ = 0;
  std::size_t next_hit_ = 0;
  Frames last_label_{-1};
  std::vector<Due> due_;
  std::priority_queue<Frames, std::vector<Frames>, std::greater<>> voice_ends_;
  score::NoteId next_id_{0};
  std::int64_t dropped_ = 0;
};

}  // namespace crosstown::radar
