// Turns cues into stereo samples. The samples do not depend on the size of the blocks or on the crew.
//
//   Synth synth(palette, setup, crew);
//   ... synth.play(cue) for every cue before synth.horizon(block_length) ...
//   synth.render(block);
#pragma once

#include <span>
#include <vector>

#include "synth/crew.hpp"
#include "synth/mixer.hpp"
#include "synth/rack.hpp"

namespace crosstown::synth {

inline constexpr int channels = 2;

/// Use it from one thread at a time.
class Synth final : public score::Player, private Jobs {
 public:
  /// Each layer has a rack, and the engines, which can be many, are dealt by id to several. So the order of
  /// summing is the same for any number of threads.
  static constexpr int engine_racks = 8;

  Synth(Palette& palette, const Setup& setup, Crew& crew);

  /// May build a sound, so it is not real-time safe.
  void play(const score::Cue& cue) override;

  /// Every cue before this frame must be played before the next `length` frames are rendered.
  Frames horizon(Frames length) const;

  /// Fills `block` with interleaved frames, and each of `stems` to the same length if the setup has them.
  /// With a plain Crew: no allocation, lock or I/O.
  void render(std::span<float> block, std::span<const std::span<float>> stems = {});

  /// Says, before the first block, that nothing before `frame` is wanted. Until shortly before it, voices
  /// then keep their places without sounding.
  void listen_from(Frames frame);
  /// Like `render`, but throws the frames away.
  void pass(Frames length);

 private:
  static constexpr int max_periods = 64;

  void start(const score::Note& note, Frames onset);
  /// Passes a change on to the rack of a note, if it may still be sounding.
  void change(score::NoteId id, Frames at, const Rack::Change& what);
  void mix_until(Frames end);
  void run_job(int index) override;

  Palette& palette_;
  SampleRate rate_;
  Crew& crew_;
  Automation automation_;
  Mixer mixer_;
  std::vector<Rack> racks_;
  std::vector<MixControls> controls_;
  /// The mixer holds its output from `mix_start_` to `mix_end_`.
  Frames mix_start_;
  Frames mix_end_;
  Frames audible_from_;
  /// The next frame to hand out. Starting late trims the limiter's latency, so no onset moves.
  Frames next_ = dsp::Limiter::latency;
};

}  // namespace crosstown::synth
