// What a render writes beside its audio: the MIDI file, the timing log and the page.
#pragma once

#include <set>

#include "files/output_names.hpp"
#include "midi/score_writer.hpp"
#include "render/extent.hpp"
#include "render/session.hpp"
#include "report/report_page.hpp"
#include "score/note_gate.hpp"
#include "score/timing_log.hpp"

namespace crosstown::tools {

class ScoreFiles final : public score::CueSink {
 public:
  ScoreFiles(const OutputNames& names, const scenario::Scenario& scenario, const Timeline& timeline)
      : midi_file_(names.midi),
        timing_file_(names.timing),
        midi_(scenario.name, timeline),
        timing_(timing_file_, scenario.name, scenario.seed, timeline.rate(), scenario.mix.layers()) {}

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

/// The MIDI file of an excerpt, which starts at the excerpt with whatever is in force there.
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
  /// The last cue of each kind before the start. Each controller of each part of a layer is a kind.
  std::map<std::tuple<std::size_t, int, int, int>, score::Cue> in_force_;
  std::optional<BeatTicks> first_tick_;
};

class ReportFile final : public events::EventSource {
 public:
  /// Refuses a play that is too long for a browser.
  ReportFile(Session& session, const OutputNames& names, SampleRate rate);

  std::optional<events::Event> next() override;
  report::ReportPage& page() { return page_; }
  OutputFile* file() { return &file_; }

 private:
  void add_outline(const std::string& name);

  Session& session_;
  OutputFile file_;
  report::ReportPage page_;
  std::set<std::string> outlined_;
};

}  // namespace crosstown::tools
