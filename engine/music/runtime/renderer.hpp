// Turns cues into audio: a synth with its sounds. One thread may play cues into it while another renders.
//
//   ... renderer.play(cue) for every cue before Synth::horizon(end_of_block) ...
//   renderer.render(block);
#pragma once

#include <readerwriterqueue/readerwriterqueue.h>

#include "synth/synth.hpp"

namespace crosstown::runtime {

class Renderer final : public score::CueSink {
 public:
  /// With no `runner`, all the voices are rendered on the calling thread.
  explicit Renderer(const mixer::Setup& setup, JobRunner* runner = nullptr);

  /// Only until the first cue.
  synth::Sampler& sampler() { return sampler_; }
  /// For the rendering thread.
  synth::Synth& synth() { return synth_; }
  /// Each of its calls says which thread may make it.
  clips::Streamer& streamer() { return synth_.streamer(); }
  /// For any thread, in place of the synth's own `take_meters`.
  mixer::MeterBoard& meters() { return meters_; }
  /// From now on, rendering into a caller's block never allocates, and voices past this many are left out.
  void make_real_time(int voices);

  /// It may build a sound, so it is not real-time safe.
  void play(const score::Cue& cue) override;

  /// Interleaved, with each of `stems` to the same length if the setup has them.
  void render(std::span<float> block, std::span<const std::span<float>> stems = {});
  /// The next frames of the mix and then of each stem. Valid until the call after next, so that they can be
  /// written meanwhile.
  std::span<const std::span<float>> render(Frames length);
  /// In place of that, for a time in which the music stands still.
  std::span<const std::span<float>> silence(Frames length);
  /// Throws the next frames away.
  void pass(Frames length);
  /// Before any cue, for a piece that goes on from a save.
  void begin_at(Frames frame) { position_ = synth_.begin_at(frame); }
  /// Throws away the frames before this one, and fades in from there.
  void run_up_to(Frames frame);
  /// Whether the last frames had more commands than a real-time synth has room for. The rest come late.
  bool is_behind() const { return is_behind_; }

 private:
  struct Block {
    std::vector<float> samples;
    std::vector<std::span<float>> tracks;
  };

  std::span<const std::span<float>> next_block(Frames length);
  /// Gives the synth what it needs for the next frames, and moves on by them.
  void feed(Frames length);
  void fade_in(std::span<float> block, Frames start) const;

  synth::Sampler sampler_;
  JobRunner in_turn_;
  mixer::MeterBoard meters_;
  synth::Synth synth_;
  std::vector<synth::Command> prepared_;
  /// It grows on the writer's side, so the reader never allocates or frees.
  moodycamel::ReaderWriterQueue<synth::Command> commands_;
  bool is_real_time_ = false;
  bool is_behind_ = false;
  Frames position_;
  SampleRate rate_;
  std::optional<Frames> landing_;
  Block latest_;
  Block previous_ = latest_;
};

static_assert(std::is_trivially_destructible_v<synth::Command>);

}  // namespace crosstown::runtime
