#include "play/card_feed.hpp"

#include <algorithm>
#include <chrono>

#include "render/stopwatch.hpp"

namespace crosstown::tools {

namespace {

constexpr Frames feed_frames{512};
constexpr std::chrono::milliseconds feed_nap{3};

}  // namespace

CardFeed::CardFeed(runtime::LiveRuntime& live, SoundCard& card, SampleRate rate, Micros buffer)
    : live_(live),
      card_(card),
      rate_(rate),
      buffer_(rate.frames(buffer)),
      block_(feed_frames.count * synth::channels),
      reading_{.heard = live.rendered()},
      thread_([this] { run(); }) {}

CardFeed::~CardFeed() { is_stopping_ = true; }

CardFeed::Reading CardFeed::reading() const {
  const std::scoped_lock lock(mutex_);
  Reading now = reading_;
  if (!live_.is_paused()) now.heard = std::max(Frames{}, now.heard - card_.waiting());
  return now;
}

void CardFeed::run() {
  std::string error;
  try {
    while (!is_stopping_ && !live_.has_finished()) {
      if (const Frames skip{skip_.exchange(0)}; skip > Frames{}) {
        feed_block(true);
        live_.skip_to(live_.rendered() + skip);
        is_flowing_ = false;
      }
      if (card_.waiting() < buffer_) feed_block(false);
      else std::this_thread::sleep_for(feed_nap);
    }
    feed_block(true);
    // A card that has stalled must not keep the program from ending.
    const Stopwatch draining;
    while (card_.waiting() > Frames{} && draining.elapsed_seconds() < 2 * in_seconds(rate_.time(buffer_)) + 1)
      std::this_thread::sleep_for(feed_nap);
  } catch (const std::exception& fault) {
    error = fault.what();
  }
  const std::scoped_lock lock(mutex_);
  reading_.has_finished = true;
  reading_.error = error.empty() ? live_.error() : error;
}

void CardFeed::feed_block(bool fades_out) {
  const Stopwatch stopwatch;
  live_.render_in_turn(block_);
  for (std::size_t index = 0; fades_out && index < block_.size(); ++index)
    block_[index] *= 1 - static_cast<float>(index) / static_cast<float>(block_.size());
  measure(stopwatch.elapsed_seconds(), is_flowing_ && card_.waiting() == Frames{});
  pending_.insert(pending_.end(), block_.begin(), block_.end());
  is_flowing_ |= fades_out || std::ssize(pending_) >= buffer_.count * synth::channels;
  if (!is_flowing_) return;
  card_.queue(pending_);
  pending_.clear();
  const std::scoped_lock lock(mutex_);
  reading_.heard = live_.rendered();
}

void CardFeed::measure(double seconds_spent, bool has_run_dry) {
  constexpr float meter_fall = 0.96F;
  constexpr double load_smoothing = 0.02;
  const std::vector<mixer::Meter> meters = live_.synth().take_meters();
  const std::scoped_lock lock(mutex_);
  reading_.voices = live_.voices();
  reading_.gaps += has_run_dry ? 1 : 0;
  reading_.load += load_smoothing * (seconds_spent / in_seconds(rate_.time(feed_frames)) - reading_.load);
  for (const mixer::Meter& meter : meters) {
    mixer::Meter& shown = reading_.meters[std::string(meter.name)];
    shown.peak = std::max(meter.peak, shown.peak * meter_fall);
    shown.reduction = std::max(meter.reduction, shown.reduction * meter_fall);
  }
}

}  // namespace crosstown::tools
