// The MIDI file of an excerpt, which starts at the excerpt with whatever is in force there.
#pragma once

#include "files/output_file.hpp"
#include "midi/score_writer.hpp"
#include "render/extent.hpp"
#include "score/note_gate.hpp"

namespace crosstown::tools {

class ExcerptMidi final : private score::CueSink {
 public:
  ExcerptMidi(const std::filesystem::path& name, const scenario::Scenario& scenario, const Timeline& piece,
              const Extent& extent);

  /// For the cues of the whole piece.
  score::CueSink& input() { return gate_; }
  /// `end` is a frame of the piece. Returns the file for its commit.
  OutputFile* finish(Frames end);

 private:
  void play(const score::Cue& cue) override;
  void remember(const score::Cue& cue);
  void start();
  void write(score::Cue cue, BeatTicks at);

  const Timeline& piece_;
  const Extent& extent_;
  OutputFile file_;
  /// From the start of the excerpt.
  Timeline timeline_;
  midi::ScoreWriter writer_;
  score::NoteGate gate_;
  /// The last cue of each kind before the start.
  std::map<std::size_t, score::Cue> in_force_;
  std::optional<BeatTicks> first_tick_;
};

}  // namespace crosstown::tools
