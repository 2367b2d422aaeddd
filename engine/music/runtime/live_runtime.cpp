#include "runtime/live_runtime.hpp"

namespace crosstown::runtime {

LiveRuntime::LiveRuntime(const scenario::Scenario& scenario, Inbox& inbox, const Options& options)
    : Runtime(scenario, inbox, {options.rate, Audio{}, options.messages, inbox.capacity() + 1}),
      inbox_(inbox),
      options_(options) {
  // The limit counts neither a stereo sound's second voice nor those that are fading.
  renderer().make_real_time(std::max(1024, 4 * scenario.music.voice_limit));
  Runtime::start();
}

LiveRuntime::~LiveRuntime() {
  const std::scoped_lock lock(mutex_);
  is_stopping_ = true;
  changed_.notify_all();
}

void LiveRuntime::start() {
  if (has_started_) fail("the engine has been started already");
  compose_to(options_.lookahead);
  if (options_.has_thread) thread_ = std::jthread([this] { run(); });
  has_started_ = true;
}

void LiveRuntime::compose() {
  if (options_.has_thread) fail("the engine has a thread of its own, which does the composing");
  if (!has_started_) fail("start the engine before composing");
  compose_to(std::max(wanted_.load(), rendered_.load() + options_.lookahead));
}

// The audio thread may not wake another, so this one looks for itself.
void LiveRuntime::run() {
  constexpr std::chrono::milliseconds nap{2};
  std::unique_lock lock(mutex_);
  while (!is_stopping_ && composed_.load() < end_of_time) {
    const Frames end = std::max(awaited_, wanted_.load());
    if (end <= composed_.load()) {
      changed_.wait_for(lock, nap);
      continue;
    }
    lock.unlock();
    compose_to(end);
    lock.lock();
    changed_.notify_all();
  }
}

void LiveRuntime::compose_to(Frames end) {
  if (end <= composed_.load()) return;
  try {
    compose_until(end);
    summary() ? void(length_ = summary()->length)
              : count_beats_through(synth::Synth::horizon(end) - Frames{1});
  } catch (const std::exception& fault) {
    give_up(fault.what());
  }
  composed_ = length_.load() == end_of_time ? end : end_of_time;
}

void LiveRuntime::give_up(const std::string& reason) {
  const Frames at = options_.rate.frames(time());
  const Frames fade = options_.rate.frames(one_second);
  renderer().play({{}, at, score::FadeOut{fade}});
  inbox_.close();
  const std::scoped_lock lock(mutex_);
  error_ = reason;
  length_ = at + fade + fade / 10;
}

std::string LiveRuntime::error() const {
  const std::scoped_lock lock(mutex_);
  return error_;
}

void LiveRuntime::play(const score::Cue& cue) {
  Runtime::play(cue);
  const auto* note = std::get_if<score::Note>(&cue.what);
  if (note == nullptr) return;
  count_beats_through(cue.frame);
  moments_.enqueue({.track = note->layer->name,
                    .label = note->sound->name,
                    .frame = cue.frame.count,
                    .beat = in_beats(cue.beat),
                    .pitch = note->pitch.value_or(-1),
                    .gain = note->gain,
                    .pan = note->pan,
                    .group = note->group.value});
}

void LiveRuntime::count_beats_through(Frames frame) {
  while (timeline().frame_at(next_beat_) <= frame) {
    const auto tell = [&](std::string_view track) {
      moments_.enqueue(
          {.track = track, .frame = timeline().frame_at(next_beat_).count, .beat = in_beats(next_beat_)});
    };
    const Bar bar = timeline().bar_at(next_beat_);
    if (next_beat_ == bar.start) tell("bar");
    tell("beat");
    next_beat_ = std::min(next_beat_ + one_beat, bar.end());
  }
}

void LiveRuntime::render(std::span<float> block) noexcept {
  if (!has_started_) return std::fill(block.begin(), block.end(), 0.0F);
  const Frames length{std::ssize(block) / synth::channels};
  wanted_ = rendered_.load() + length + std::max(options_.lookahead, length);
  fill(block);
}

void LiveRuntime::render_offline(std::span<float> block) {
  if (!has_started_) fail("start the engine before rendering");
  const Frames end = rendered_.load() + Frames{std::ssize(block) / synth::channels};
  if (!options_.has_thread) compose_to(end);
  if (composed_.load() < end) {
    std::unique_lock lock(mutex_);
    awaited_ = end;
    changed_.notify_all();
    changed_.wait(lock, [&] { return composed_.load() >= end; });
  }
  fill(block);
}

void LiveRuntime::fill(std::span<float> block) {
  // Short enough that the synth has room for all its commands.
  constexpr Frames most{1024};
  const Frames start = rendered_;
  const Frames length{std::ssize(block) / synth::channels};
  if (composed_.load() < start + length) ++late_blocks_;
  for (Frames done; done < length; done += most) {
    const auto piece =
        block.subspan(done.count * synth::channels, std::min(most, length - done).count * synth::channels);
    start + done < length_.load() ? renderer().render(piece) : std::fill(piece.begin(), piece.end(), 0.0F);
  }
  for (const Moment* next = moments_.peek(); next != nullptr && next->frame < (start + length).count;
       next = moments_.peek()) {
    listeners_.tell(*next, start);
    moments_.pop();
  }
  voices_ = renderer().synth().voices();
  dropped_voices_ = renderer().synth().dropped_voices();
  rendered_ = start + length;
}

}  // namespace crosstown::runtime
