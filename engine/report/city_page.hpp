#pragma once

// The page on which a city moves in time with its music. It is written as the render goes.
#include "events/event.hpp"
#include "report/page.hpp"
#include "report/voice_trace.hpp"
#include "score/timing_log.hpp"

namespace crosstown::report {

/// The page has one loudness and one count of voices for each of these.
inline constexpr Micros trace_step = one_second / 4;

/// What the page needs, and neither log tells.
struct CityFacts {
  std::string description;
  Seed seed = 0;
  SampleRate rate;
  events::Map map;
  events::MilliTiles train_length;
  Micros patience;
  Micros light_patience;
};

class CityPage final : public score::Player {
 public:
  CityPage(const std::string& title, const CityFacts& facts, ByteSink& file);

  void hear(const events::Event& event);
  void play(const score::Cue& cue) override;

  /// `lufs` is empty without audio, and has empty items for silence.
  void finish(const score::Summary& summary, const std::vector<std::optional<double>>& lufs,
              const Link& audio);

 private:
  void add_car(const events::Car& car, Micros time);
  void write_cars();

  Page page_;
  score::TimingLog timing_;
  VoiceTrace voices_;
  JsonLine line_;
  /// Car reports are nine events in ten, so they are packed into rows of whole numbers.
  std::vector<std::int64_t> car_rows_;
  std::int64_t last_car_milliseconds_ = 0;
};

}  // namespace crosstown::report
