#include "runtime/live_runtime.hpp"

namespace crosstown::runtime {

LiveRuntime::LiveRuntime(ScenarioCache& scenarios, Inbox& inbox, const Options& options)
    : Runtime(scenarios.opening(), inbox,
              {options.rate, Audio{.has_stems = !options.buses.empty(), .stems = options.buses},
               options.messages, true, &scenarios, true, true}),
      inbox_(inbox),
      options_(options),
      notifier_(audience_, timeline(), rendered_),
      follower_(scenarios, timeline()),
      instant_signals_(inbox, overlay_, audience_, scenarios.opening().seed, options.rate, options_.buses) {
  inbox.logbook().count_at(options.rate);
  inbox.tell([this](const events::Event& event) {
    answered_.hear(event);
    follower_.hear(event);
  });
  add_sink(notifier_);
  add_sink(follower_);
  renderer().streamer().forgive(options.messages.warn);
  // The limit counts neither a stereo sound's second voice nor those that are fading.
  renderer().make_real_time(std::max(1024, 4 * scenarios.opening().music.voice_limit));
}

LiveRuntime::~LiveRuntime() {
  std::unique_lock lock(mutex_);
  is_stopping_ = true;
  changed_.notify_all();
  lock.unlock();
  if (thread_.joinable()) thread_.join();
}

void LiveRuntime::start() {
  if (has_started_) fail("the engine has been started already");
  compose_and_read_to(rendered_.load() + options_.lookahead);
  if (options_.has_thread) {
    renderer().streamer().read_in_background([tell = options_.on_thread_start] {
      if (tell) tell("music reader");
    });
    thread_ = std::thread([this] { run(); });
  }
  has_started_ = true;
}

void LiveRuntime::skip_to(Frames frame) {
  constexpr Frames step{1 << 14};
  if (frame <= rendered_.load()) return;
  {
    const std::scoped_lock lock(composing_);
    notifier_.keep_quiet_until(frame);
    const Frames run_up = options_.rate.frames(seconds(20));
    if (composed_.load() == Frames{} && frame > run_up * 15)
      insert_before_renderer(gate_.emplace(frame - run_up, std::nullopt, timeline(), renderer()));
  }
  renderer().synth().listen_from(frame);
  renderer().synth().wait_for_clips(true);
  for (Frames done = rendered_; done < std::min(frame, length_.load()); done += step) {
    compose_to(std::min(frame, done + step), step);
    follower_.move_to(done);
    renderer().pass(std::min(step, frame - done));
  }
  renderer().run_up_to(std::min(frame, length_.load()));
  overlay_.skip(frame - rendered_.load());
  inbox_.logbook().play_to(frame);
  rendered_ = frame;
  compose_to(frame + options_.lookahead);
}

void LiveRuntime::keep(State& state) {
  inbox_.keep(state);
  state.field("answered", answered_);
}

void LiveRuntime::save_into(Save& save) {
  const std::scoped_lock lock(composing_);
  const Frames heard = std::min(rendered_.load(), length_.load());
  save.state = Runtime::save(heard, [this](State& state) { keep(state); });
  save.position = options_.rate.time(heard);
  save.told = inbox_.history();
}

// A save of 0.2 holds only what the game had said, so that is composed again.
void LiveRuntime::restore(const Save& save) {
  if (save.state.empty()) {
    inbox_.restore(save.told, latest());
    return skip_to(options_.rate.frames(save.position));
  }
  const auto begin = [this](Frames heard) {
    notifier_.begin_at(heard);
    composed_ = rendered_ = heard;
  };
  const Frames heard = Runtime::restore(
      save.state, [this](State& state) { keep(state); }, begin);
  follower_.resume(performance(), heard);
  inbox_.restore(save.told, latest());
  inbox_.logbook().begin_at(time());
  inbox_.logbook().play_to(heard);
  compose_to(heard + options_.lookahead);
}

bool LiveRuntime::signal(const events::Signal& signal) {
  return has_started_ ? instant_signals_.post(signal, follower_, rendered_) : inbox_.post_prompt(signal);
}

bool LiveRuntime::pause() {
  if (!is_paused_.exchange(true) && !inbox_.post_prompt(events::Pause{})) is_paused_ = false;
  return is_paused_;
}

void LiveRuntime::compose() {
  if (options_.has_thread) fail("the engine has a thread of its own, which does the composing");
  if (!has_started_) fail("start the engine before composing");
  compose_and_read_to(std::max(wanted_.load(), rendered_.load() + options_.lookahead));
}

void LiveRuntime::compose_and_read_to(Frames end) {
  compose_to(end);
  renderer().streamer().read_ahead(synth::Synth::horizon(end));
}

// The audio thread may not wake another, so this one looks for itself.
void LiveRuntime::run() {
  constexpr std::chrono::milliseconds nap{2};
  if (options_.on_thread_start) options_.on_thread_start("music composer");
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

void LiveRuntime::compose_to(Frames end, Frames step) {
  const std::scoped_lock lock(composing_);
  if (end <= composed_.load()) return;
  try {
    for (Frames done = composed_; done < end && !summary();) {
      done = std::min(end, done + step);
      compose_until(done);
      follower_.look_at(performance(), synth::Synth::horizon(done));
    }
    follower_.move_to(rendered_);
    // A skip composes far past what has been rendered.
    forget_before(std::max(rendered_.load(), end - options_.lookahead - options_.rate.frames(seconds(5))));
    inbox_.logbook().compose_to(time());
    if (gate_) gate_->reach(synth::Synth::horizon(end) - Frames{1});
    if (summary()) inbox_.close();
    if (summary()) length_ = summary()->length;
    else notifier_.count_beats_through(synth::Synth::horizon(end) - Frames{1});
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

void LiveRuntime::perform(const score::Cue& cue) {
  if (answered_.is_a_repeat(cue)) return;
  Runtime::perform(cue);
  if (const auto* pause = std::get_if<score::Pause>(&cue.what)) rests_.enqueue({cue.frame, pause->fade});
}

void LiveRuntime::render(std::span<float> block, BusBlocks buses) noexcept {
  const Frames length{std::ssize(block) / synth::channels};
  if (!has_started_) {
    for (const std::span<float> part : parts_of(block, buses, {}, length)) std::ranges::fill(part, 0.0F);
    return;
  }
  wanted_ = rendered_.load() + length + std::max(options_.lookahead, length);
  fill(block, buses, false);
}

void LiveRuntime::render_offline(std::span<float> block, BusBlocks buses) {
  if (!has_started_) fail("start the engine before rendering");
  const Frames end = rendered_.load() + Frames{std::ssize(block) / synth::channels};
  if (!options_.has_thread) compose_to(end);
  if (composed_.load() < end) {
    std::unique_lock lock(mutex_);
    awaited_ = end;
    changed_.notify_all();
    changed_.wait(lock, [&] { return composed_.load() >= end; });
  }
  fill(block, buses, true);
}

void LiveRuntime::render_in_turn(std::span<float> block) {
  wanted_ = rendered_.load() + Frames{std::ssize(block) / synth::channels} + options_.lookahead;
  render_offline(block);
}

// A pause that was composed late begins where the synth has got to.
Frames LiveRuntime::playable(Frames most) {
  const Frames start = rendered_;
  const bool is_paused = is_paused_;
  for (const Rest* rest = rests_.peek(); rest != nullptr && rest->at < synth::Synth::horizon(start + most);
       rest = rests_.peek()) {
    standstill_ =
        std::max(rest->at, start == Frames{} ? start : synth::Synth::horizon(start)) + rest->fade * 3 / 2;
    rests_.pop();
  }
  if (standstill_ && !is_paused && *standstill_ < start + most) standstill_.reset();
  return standstill_ && is_paused ? std::clamp(*standstill_ - start, Frames{}, most) : most;
}

std::span<const std::span<float>> LiveRuntime::parts_of(std::span<float> block, BusBlocks buses, Frames from,
                                                        Frames length) {
  const std::size_t count = buses != nullptr ? options_.buses.size() : 0;
  for (std::size_t index = 0; index <= count; ++index)
    parts_[index] = {(index < count ? buses[index] : block.data()) + from.count * synth::channels,
                     static_cast<std::size_t>(length.count * synth::channels)};
  return std::span(parts_).first(count + 1);
}

void LiveRuntime::fill(std::span<float> block, BusBlocks buses, bool waits_for_clips) {
  // Short enough that the synth has room for all its commands.
  constexpr Frames most{1024};
  const Frames start = rendered_;
  const Frames whole{std::ssize(block) / synth::channels};
  const Frames length = playable(whole);
  for (const std::span<float> part : parts_of(block, buses, {}, whole)) std::ranges::fill(part, 0.0F);
  renderer().synth().wait_for_clips(waits_for_clips);
  bool is_late = composed_.load() < start + length;
  for (Frames done; done < length && start + done < length_.load(); done += most) {
    // The last stem is all that is in no bus, and it is written over the mix.
    const auto parts = parts_of(block, buses, done, std::min(most, length - done));
    renderer().render(parts.back(), parts.size() > 1 ? parts : parts.first(0));
    is_late |= renderer().is_behind();
  }
  if (is_late) ++late_blocks_;
  notifier_.tell_of_block(start, start + length);
  const auto blocks = parts_of(block, buses, {}, whole);
  if (blocks.size() > 1) overlay_.add_to({}, blocks, &audience_.on_time, start);
  else overlay_.add_to(blocks.back(), {}, &audience_.on_time, start);
  inbox_.logbook().play_to(start + length, whole - length, is_late);
  voices_ = renderer().synth().voices();
  dropped_voices_ = renderer().synth().dropped_voices();
  clip_gaps_ = renderer().streamer().gaps();
  rendered_ = start + length;
}

}  // namespace crosstown::runtime
