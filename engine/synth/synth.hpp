// Turns cues into stereo samples. The samples do not depend on the size of the blocks or on the crew.
//
//   Synth synth(palette, rate, crew);
//   ... synth.play(cue) for every cue before synth.horizon(block_length) ...
//   synth.render(block);
#pragma once

#include <span>
#include <vector>

#include "dsp/limiter.hpp"
#include "synth/crew.hpp"
#include "synth/rack.hpp"

namespace crosstown::synth {

inline constexpr int channels = 2;

/// Use it from one thread at a time.
class Synth final : public score::Player, private Jobs {
 public:
  /// Notes are dealt to the racks by id, so the order of summing is the same for any number of threads.
  static constexpr int rack_count = 8;

  Synth(Palette& palette, SampleRate rate, Crew& crew);

  /// May build a sound, so it is not real-time safe.
  void play(const score::Cue& cue) override;

  /// Every cue before this frame must be played before the next `length` frames are rendered.
  Frames horizon(Frames length) const;

  /// Fills `block` with interleaved frames. With a plain Crew: no allocation, lock or I/O.
  void render(std::span<float> block);

 private:
  static constexpr int max_periods = 128;

  Rack& rack_of(score::NoteId id) { return racks_[id.value % rack_count]; }
  void mix_until(Frames end);
  void run_job(int index) override;

  Palette& palette_;
  SampleRate rate_;
  Crew& crew_;
  std::vector<Rack> racks_;
  dsp::Limiter limiter_;
  std::vector<float> left_;
  std::vector<float> right_;
  /// The buffers hold the limiter's output from `mix_start_` to `mix_end_`.
  Frames mix_start_;
  Frames mix_end_;
  /// The next frame to hand out. Starting late trims the limiter's latency, so no onset moves.
  Frames next_ = dsp::Limiter::latency;
};

}  // namespace crosstown::synth
