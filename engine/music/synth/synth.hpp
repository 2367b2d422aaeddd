// Turns cues into stereo samples. The samples do not depend on the size of the blocks or on the runner.
//
//   Synth synth(sampler, setup, runner);
//   ... synth.play(cue) for every cue before Synth::horizon(end_of_block) ...
//   synth.render(block);
#pragma once

#include <atomic>
#include <deque>
#include <span>
#include <vector>

#include "clips/streamer.hpp"
#include "core/jobs.hpp"
#include "effects/limiter.hpp"
#include "mixer/mixer.hpp"
#include "synth/keyboard.hpp"

namespace crosstown::synth {

inline constexpr int channels = 2;

/// Bends every voice away and back.
class PitchBend final : public effects::Control {
 public:
  explicit PitchBend(SampleRate rate) : rate_(rate) {}

  /// To so many cents and back, within the glide.
  void set(std::size_t /*knob*/, double value, Frames glide) override {
    const Frames away = glide / 3;
    cents_.move_to(static_cast<float>(value), away);
    turns_in_ = dsp::periods_in(away);
    way_back_ = glide - away;
  }

  void plan(std::span<Bent> periods) {
    constexpr double smoothing_seconds = 0.03;
    for (Bent& period : periods) {
      cents_.advance();
      if (turns_in_ > 0 && --turns_in_ == 0) cents_.move_to(0, way_back_);
      heard_cents_ =
          maths::blend(heard_cents_, cents_.value(),
                       dsp::period_frames / (smoothing_seconds * static_cast<double>(rate_.hertz)));
      if (std::abs(heard_cents_) < 1e-3) heard_cents_ = 0;
      period = {heard_cents_ == 0 ? 1 : maths::cents_to_ratio(heard_cents_)};
    }
  }

 private:
  SampleRate rate_;
  dsp::LinearSlide cents_{0};
  /// Periods until it turns back, and how long it then takes.
  std::int64_t turns_in_ = 0;
  Frames way_back_;
  /// Smoothed, so that it has no corners.
  double heard_cents_ = 0;
};

/// A cue with the slow work done: its sound is built, and its voice is set up.
struct Command {
  struct VoiceChange {
    Rack* rack;
    Rack::Change change;
  };

  struct MoreRoom {
    Rack* rack;
    Rack::Room* room;
  };

  /// A layer's voices are dealt to its racks by id, so the order of summing is the same for any number of
  /// threads.
  struct Channel {
    std::vector<Rack> racks;
    mixer::Strip* strip;
    clips::ClipTrack clips{clips::ClipTrack::Role::heard};
    /// As it was last prepared.
    clips::Hearing hearing;
    /// Until it has had one, the track is told nothing.
    bool has_clips = false;
    /// For what the voices of each rack send to the reverb by themselves. They are made at the first note
    /// that may need them, and used from when the strip has been taken.
    std::vector<dsp::TwoRateBus> reverb_buses;
    mixer::Strip* reverb_strip = nullptr;
  };
  struct ReverbStrip {
    Channel* channel;
    mixer::Strip* strip;
  };
  struct ClipChange {
    clips::ClipTrack* track;
    clips::ClipTrack::Change change;
  };

  Frames at;
  std::variant<VoiceChange, MoreRoom, Channel*, ReverbStrip, mixer::Change, ClipChange> what;
};

/// Use it from one thread at a time, except that one more may `prepare`.
class Synth final : public score::CueSink, private Jobs {
 public:
  /// More would find no work.
  static constexpr int most_threads = 8;

  Synth(Sampler& sampler, const mixer::Setup& setup, JobRunner& runner);

  /// Prepares the cue and takes its commands.
  void play(const score::Cue& cue) override;
  /// Appends the cue's commands. May build a sound, so it is not real-time safe.
  void prepare(const score::Cue& cue, std::vector<Command>& commands);
  /// A command that comes after its time is carried out at once.
  void take(const Command& command);

  // For the thread that prepares.
  /// Its sampler becomes a copy of this one, and the notes so far ring on from the one before.
  void change_sampler(const Sampler& next);
  /// Of a sampler that it has changed from. False while its sounds are still needed. No cue is to come before
  /// `now`.
  bool let_go_of(const Sampler& sampler, Frames now);

  /// Before any cue. From then on, the thread that prepares sets memory aside for `offer`.
  void reserve(int voices);
  /// A real-time safe `take`. False if it cannot hold the command until more has been rendered.
  /// A voice past the reserved number is left out, and counted.
  bool offer(const Command& command);

  /// Every cue before this frame must be played before the audio is rendered up to `end`.
  static Frames horizon(Frames end) { return round_up(end + latency, Frames{dsp::period_frames}); }
  int voices() const;
  std::vector<mixer::Meter> take_meters() { return mixer_.take_meters(); }
  double take_limiting() { return mixer_.take_limiting(); }
  std::int64_t dropped_voices() const { return dropped_voices_; }
  /// Whether the runner has been given racks to render, and not clips to decode.
  bool renders_racks(const Jobs& jobs) const { return &jobs == this; }
  /// The one that such a job renders.
  const Rack& rack(int job) const { return *racks_[job]; }
  /// As far as the cues so far tell. It is for the thread that prepares them.
  bool has_voice_of(score::NoteId id, Frames at) const;

  clips::Streamer& streamer() { return streamer_; }

  /// Whether `render` decodes what it lacks of a clip or a long sample, as it does at first. If not, there is
  /// a gap.
  void wait_for_clips(bool waits) { waits_for_clips_ = waits; }

  /// Fills `block` with interleaved frames, and each of `stems` to the same length if the setup has them.
  /// With a plain JobRunner, and unless it waits for clips: no allocation, lock or I/O.
  void render(std::span<float> block, std::span<const std::span<float>> stems = {});

  /// Says, before the first block, that nothing before `frame` is wanted. Until shortly before it, voices
  /// then keep their places without sounding.
  void listen_from(Frames frame);
  /// Says, before any cue, that nothing before `frame` is played at all. It returns where it begins, a little
  /// before.
  Frames begin_at(Frames frame);
  /// Like `render`, but throws the frames away.
  void pass(Frames length);

 private:
  static constexpr int max_periods = effects::max_frames / dsp::period_frames;

  static constexpr Frames latency = dsp::TwoRateBus::latency + effects::Limiter::latency;

  Command::Channel* make_channel(const score::Layer& layer);
  void add_channel(Command::Channel* channel);
  void send(Rack& rack, const Rack::Change& change);
  Keyboard& keyboard_of(const score::Layer& layer, int part, Sound sound);
  /// Null if the note is over.
  PlayedNote* find_note(score::NoteId id);
  static void feed_reverb_strip(Command::Channel& channel, bool is_audible);
  void prepare_clip(const score::Clip& clip, Frames at, std::vector<Command>& commands);
  void prepare_hearing(const score::StripChange& change, Frames at, std::vector<Command>& commands);
  void send_hearing(int layer, Frames at, std::vector<Command>& commands);
  void send_to_clips(int layer, Frames at, const clips::ClipTrack::Change& change,
                     std::vector<Command>& commands);
  /// Adds them to the layer's audio, and returns how many gaps have begun.
  int mix_clips(Command::Channel& channel, std::optional<dsp::Stereo>& audio);
  void mix_until(Frames end);
  void run_job(int index) override;

  Sampler& sampler_;
  SampleRate rate_;
  JobRunner& runner_;
  PitchBend bend_;
  mixer::Mixer mixer_;
  clips::Streamer streamer_{rate_, sampler_.cache()};
  clips::ClipTrack::Outset outset_;
  bool waits_for_clips_ = true;
  /// The clips that are kept ready are those of a scenario that has been left.
  bool keeps_old_clips_ready_ = false;
  /// By layer. They are made where cues are prepared, so that taking one allocates nothing.
  std::deque<Command::Channel> made_;
  /// Those that have been taken, and all their racks.
  std::vector<Command::Channel*> channels_;
  std::vector<Rack*> racks_;
  int reserved_voices_ = 0;
  Stage stage_;
  /// By layer and part.
  std::map<std::pair<int, int>, Keyboard> keyboards_;
  /// Those of the cue that is being prepared.
  std::vector<Command>* prepared_ = nullptr;
  std::vector<Bent> controls_;
  /// The mixer holds its output from `mix_start_` to `mix_end_`.
  Frames mix_start_;
  Frames mix_end_;
  Frames audible_from_;
  std::int64_t dropped_voices_ = 0;
  /// The next frame to hand out. Starting late trims the latency, so no onset moves.
  Frames next_ = latency;
};

}  // namespace crosstown::synth
