// Voices of one layer, with a bus of their own. Racks have nothing in common, so threads can render them at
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

  Rack(score::Layer layer, double gain, int max_periods)
      : layer_(layer), gain_(gain), buffer_(max_periods * dsp::period_frames) {}

  score::Layer layer() const { return layer_; }
  double gain() const { return gain_; }

  /// Frames and voice ids never decrease. Allocates, so that `render` need not.
  void schedule(Frames at, const Change& change);
  /// Whether the note is scheduled or sounding here.
  bool has(score::NoteId id) const;

  /// Fills the bus from `start`, which is on the control grid, unless there is nothing to play.
  void render(Frames start, std::span<const MixControls> periods, bool is_audible);
  bool is_silent() const { return silent_; }
  dsp::Stereo bus() { return buffer_.bus(); }

 private:
  struct Scheduled {
    Frames at;
    Change change;
  };

  void apply(const Scheduled& scheduled);
  /// A stereo sound has two.
  std::span<Voice> voices_of(score::NoteId id);

  score::Layer layer_;
  double gain_;
  std::vector<Scheduled> scheduled_;
  /// The ids of the voices in `scheduled_`.
  std::vector<score::NoteId> coming_;
  /// In order of id, which is also the order of summing.
  std::vector<Voice> voices_;
  dsp::StereoBuffer buffer_;
  bool silent_ = true;
};

}  // namespace crosstown::synth
