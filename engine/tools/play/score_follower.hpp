// Says where the music is at the frame that is being heard, from cues that were composed well before it.
#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <optional>

#include <string>
#include <vector>

#include "city/music/annotations.hpp"
#include "core/timeline.hpp"
#include "score/cue.hpp"

namespace crosstown::tools {

struct Whereabouts {
  Micros time;
  Bar bar;
  /// From 1, in quarter notes.
  int beat = 1;
  Tempo tempo;
  std::string chord;
  std::string section;
  std::optional<city::Report> city;
  std::map<std::string, double> parameters;

  /// Each scenario that has taken over since the last time of asking, and its first bar.
  std::vector<std::pair<std::string, std::int64_t>> arrivals;
};

class ScoreFollower final : public score::CueSink {
 public:
  explicit ScoreFollower(SampleRate rate) : timeline_({}, rate) {}

  /// On the composing thread.
  void play(const score::Cue& cue) override;
  /// On any one other thread. An earlier frame than the last counts as the last.
  const Whereabouts& at(Frames frame);

 private:
  void take(const score::Cue& cue);

  std::mutex mutex_;
  std::deque<score::Cue> coming_;

  Timeline timeline_;
  Frames frame_;
  Whereabouts now_;
};

}  // namespace crosstown::tools
