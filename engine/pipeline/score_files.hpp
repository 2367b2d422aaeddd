#pragma once

// A render's MIDI file and timing log.
#include "midi/score_writer.hpp"
#include "pipeline/output_file.hpp"
#include "pipeline/output_names.hpp"
#include "score/timing_log.hpp"

namespace crosstown::pipeline {

class ScoreFiles final : public score::Player {
 public:
  ScoreFiles(const OutputNames& names, const scenario::Scenario& scenario, SampleRate rate)
      : midi_file_(names.midi),
        timing_file_(names.timing),
        midi_(scenario.name, BeatClock(scenario.music.tempo, rate)),
        timing_(timing_file_, scenario.name, scenario.seed, rate) {}

  void play(const score::Cue& cue) override {
    midi_.play(cue);
    timing_.play(cue);
  }

  /// Adds both to `files`, for their commit.
  void finish(const score::Summary& summary, std::vector<OutputFile*>& files) {
    midi_.finish(summary.length, midi_file_);
    timing_.finish(summary);
    files.insert(files.end(), {&midi_file_, &timing_file_});
  }

 private:
  OutputFile midi_file_;
  OutputFile timing_file_;
  midi::ScoreWriter midi_;
  score::TimingLog timing_;
};

}  // namespace crosstown::pipeline
