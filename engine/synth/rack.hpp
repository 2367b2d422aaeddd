// A share of the voices with a bus of its own. Racks have nothing in common, so threads can render them at
// once.
#pragma once

#include <variant>
#include <vector>

#include "synth/voice.hpp"

namespace crosstown::synth {

/// Aligned so that two threads never write to one cache line.
class alignas(64) Rack {
 public:
  using Change = std::variant<Voice, score::Release, score::Ramp>;

  explicit Rack(int max_periods);

  /// Frames never decrease, and voice ids rise. Allocates, so that `render` need not.
  void schedule(Frames at, const Change& change);

  /// Fills the bus from `start`, which is on the control grid, unless there is nothing to play.
  void render(Frames start, int periods);
  bool is_silent() const { return silent_; }
  dsp::Stereo bus() { return {left_.data(), right_.data()}; }

 private:
  struct Scheduled {
    Frames at;
    Change change;
  };

  void apply(const Scheduled& scheduled);
  Voice* find(score::NoteId id);

  std::vector<Scheduled> scheduled_;
  /// In order of id, which is also the order of summing.
  std::vector<Voice> voices_;
  std::vector<float> left_;
  std::vector<float> right_;
  bool silent_ = true;
};

}  // namespace crosstown::synth
