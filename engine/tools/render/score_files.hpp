// What a render writes beside its audio: the MIDI file, the timing log and the page.
#pragma once

#include "files/output_file.hpp"
#include "files/output_names.hpp"
#include "midi/score_writer.hpp"
#include "render/session.hpp"
#include "report/city_page.hpp"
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

class ReportFile final : public events::EventSource {
 public:
  /// Refuses a play that is too long for a browser.
  ReportFile(Session& session, const OutputNames& names, SampleRate rate);

  std::optional<events::Event> next() override;
  report::CityPage& page() { return page_; }
  OutputFile* file() { return &file_; }

 private:
  Session& session_;
  OutputFile file_;
  report::CityPage page_;
};

}  // namespace crosstown::tools
