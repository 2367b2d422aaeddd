// Writes what the music did and why, as JSON Lines. docs/reference/outputs.md describes the fields.
#pragma once

#include <set>
#include "core/random.hpp"
#include "core/text_formats.hpp"
#include "score/cue.hpp"

namespace crosstown::score {

inline constexpr std::string_view timing_log_format = "crosstown-timing";
inline constexpr int timing_log_version = 1;

class TimingLog final : public CueSink {
 public:
  TimingLog(ByteSink& sink, const std::string& scenario, Seed seed, SampleRate rate, const Layers& layers);

  void play(const Cue& cue) override;
  void finish(const Summary& summary);

 private:
  ByteSink& sink_;
  SampleRate rate_;
  JsonLine line_;
  /// Those whose hash has been given, with their first note.
  std::set<std::string> named_sounds_;
};

}  // namespace crosstown::score
