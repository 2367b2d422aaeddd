#include "api/composer_thread.hpp"

namespace crosstown::api {

std::vector<std::string_view> moment_names() {
  std::vector<std::string_view> names{"beat", "bar"};
  for (const std::string_view layer : enum_names<score::Layer>) names.push_back(layer);
  for (const std::string_view sound : enum_names<score::Sound>) names.push_back(sound);
  return names;
}

ComposerThread::ComposerThread(const scenario::Scenario& scenario, SampleRate rate, synth::Synth& synth,
                               Queues& queues, const Warn& warn)
    : clock_(scenario.music.tempo, rate),
      synth_(synth),
      queues_(queues),
      conductor_(scenario, rate, *this, warn) {}

ComposerThread::~ComposerThread() {
  const std::scoped_lock lock(mutex_);
  is_stopping_ = true;
  changed_.notify_all();
}

void ComposerThread::start() {
  thread_ = std::jthread([this] {
    try {
      run();
    } catch (const std::exception& fault) {
      give_up(fault.what());
    }
  });
}

void ComposerThread::wait_for(Frames end) {
  std::unique_lock lock(mutex_);
  awaited_ = std::max(awaited_, end);
  if (queues_.composed.load() < end) changed_.notify_all();
  changed_.wait(lock, [&] { return queues_.composed.load() >= end; });
}

std::string ComposerThread::error() const {
  const std::scoped_lock lock(mutex_);
  return error_;
}

// The audio thread may not wake another, so this one looks for itself.
void ComposerThread::run() {
  constexpr std::chrono::milliseconds nap{2};
  std::unique_lock lock(mutex_);
  while (!is_stopping_ && !conductor_.composer.summary()) {
    const Frames end = std::max(awaited_, queues_.wanted.load());
    if (end <= queues_.composed.load()) {
      changed_.wait_for(lock, nap);
      continue;
    }
    lock.unlock();
    compose(end);
    lock.lock();
    queues_.composed = conductor_.composer.summary() ? end_of_time : end;
    changed_.notify_all();
  }
}

// Only the events that were waiting are heard, so that a flood of late ones cannot hold the music up for
// ever.
void ComposerThread::compose(Frames end) {
  composer::Composer& composer = conductor_.composer;
  const Frames horizon = synth::Synth::horizon(end);
  const Micros until = clock_.rate().time(horizon + Frames{1});
  const Micros from = time_.exchange(until);
  for (std::size_t waiting = queues_.events.size_approx(); waiting > 0; --waiting) {
    // The queue counts an event a moment before it shows it.
    const events::Event* const next = queues_.events.peek();
    if (next == nullptr || next->time >= until) break;
    events::Event event;
    queues_.events.try_dequeue(event);
    if (event.time < from) ++late_events_;
    event.time = std::max(event.time, from);
    composer.hear(event);
  }
  if (const auto& summary = composer.summary()) {
    queues_.length = summary->length;
  } else {
    composer.advance_to(until);
    count_beats_through(horizon - Frames{1});
  }
}

void ComposerThread::give_up(const std::string& reason) {
  const Frames at = clock_.rate().frames(time_);
  const Frames fade = clock_.rate().frames(one_second);
  queues_.orders.enqueue({at, score::FadeOut{fade}});
  const std::scoped_lock lock(mutex_);
  error_ = reason;
  queues_.length = at + fade + fade / 10;
  queues_.composed = end_of_time;
  changed_.notify_all();
}

void ComposerThread::play(const score::Cue& cue) {
  orders_.clear();
  synth_.prepare(cue, orders_);
  for (const synth::Order& order : orders_) queues_.orders.enqueue(order);
  const auto* note = std::get_if<score::Note>(&cue.what);
  if (note == nullptr) return;
  count_beats_through(cue.frame);
  queues_.moments.enqueue({.track = name_of(note->layer),
                           .label = name_of(note->sound),
                           .frame = cue.frame.count,
                           .beat = in_beats(cue.beat),
                           .pitch = note->pitch.value_or(-1),
                           .gain = note->gain,
                           .pan = note->pan,
                           .group = note->group.value});
}

void ComposerThread::count_beats_through(Frames frame) {
  for (; clock_.frame_at(next_beat_) <= frame; next_beat_ += one_beat) {
    const auto tell = [&](std::string_view track) {
      queues_.moments.enqueue(
          {.track = track, .frame = clock_.frame_at(next_beat_).count, .beat = in_beats(next_beat_)});
    };
    if (next_beat_ % one_bar == BeatTicks{}) tell("bar");
    tell("beat");
  }
}

}  // namespace crosstown::api
