#include "bindings/godot/native/music.hpp"

#include <algorithm>

namespace crosstown::godot {

namespace {

constexpr std::size_t channels = 2;
constexpr std::size_t most_samples = 4096 * channels;

/// A bus that runs dry while its player plays on would otherwise end with a click.
void glide_to_silence(std::array<float, channels> frame, std::span<float> samples) {
  for (std::size_t index = 0; index < samples.size(); ++index) {
    const std::size_t frames_left = (samples.size() - index - 1) / channels;
    samples[index] = frame[index % channels] * static_cast<float>(frames_left * channels) /
                     static_cast<float>(samples.size());
  }
}

}  // namespace

void Music::open(const std::string& scenario, const Engine::Options& options) {
  engine_ = std::make_unique<Engine>(scenario, options);
  hertz_ = options.sample_rate;
  blocks_.assign(options.buses.size() + 1, std::vector<float>(most_samples));
  for (std::size_t bus = 0; bus < options.buses.size(); ++bus) bus_blocks_.push_back(blocks_[bus].data());
  for (const char* track : {"bar", "beat", "harmony", "scenario", "section"}) subscribe(track, false);
  subscribe_to_layers();
}

void Music::subscribe_to_layers() {
  for (const std::string& layer : engine_->score().layers) {
    if (layers_.insert(layer).second) subscribe(layer, true);
  }
}

// A sound may have the name of another layer. If the game stalls, notes leave room for the bars that it
// counts.
void Music::subscribe(const std::string& track, bool is_a_layer) {
  engine_->subscribe(track, [this, track, is_a_layer](Moment moment) {
    if (moment.track != track || (is_a_layer && moments_.size_approx() > 4096)) return;
    moment.frame = frames_ + moment.offset;
    moments_.try_enqueue(moment);
  });
}

void Music::start() {
  while (moments_.pop()) {
  }
  if (has_started_) engine_->restart();
  else engine_->start();
  seconds_ = 0;
  is_playing_ = has_started_ = true;
}

void Music::close() {
  stop();
  has_started_ = true;
  live_update_.reset();
  engine_.reset();
}

void Music::listen(int port) {
  live_update_.reset();
  if (port != 0) live_update_.emplace(*engine_, LiveUpdate::Options{.port = port});
}

void Music::poll(int hertz) {
  if (hertz_.exchange(hertz) != hertz) engine_->set_sample_rate(hertz);
  if (live_update_) live_update_->poll();
}

std::vector<Moment> Music::take_moments(double delay) {
  const std::int64_t heard = frames_ - static_cast<std::int64_t>(is_offline_ ? 0 : delay * hertz_);
  std::vector<Moment> taken;
  for (const Moment* next = moments_.peek(); next != nullptr && next->frame < heard; next = moments_.peek()) {
    taken.push_back(*next);
    moments_.pop();
  }
  if (std::ranges::count(taken, "scenario", &Moment::track) > 0) subscribe_to_layers();
  return taken;
}

void Music::render(std::size_t samples, bool waits) {
  block_samples_ = std::min(samples, most_samples);
  const auto frames = static_cast<int>(block_samples_ / channels);
  float* const* const buses = bus_blocks_.empty() ? nullptr : bus_blocks_.data();
  if (waits) engine_->render_offline(blocks_.back().data(), buses, frames);
  else engine_->render(blocks_.back().data(), buses, frames);
  unplayed_ = std::span(blocks_.back()).first(block_samples_);
  is_offline_ = waits;
  frames_ += frames;
  seconds_ = seconds_ + static_cast<double>(frames) / hertz_;
}

void Music::mix(std::span<float> samples, bool waits) {
  while (is_playing_ && !samples.empty()) {
    if (unplayed_.empty()) render(samples.size(), waits);
    const std::size_t count = std::min(samples.size(), unplayed_.size());
    std::copy_n(unplayed_.begin(), count, samples.begin());
    unplayed_ = unplayed_.subspan(count);
    samples = samples.subspan(count);
  }
  std::ranges::fill(samples, 0.0F);
}

void Music::mix(Tap& tap, std::span<float> samples, bool waits) {
  if (samples.empty()) return;
  if (is_playing_ && tap.leads && unplayed_.empty()) render(samples.size(), waits);
  const bool is_new = is_playing_ && tap.heard_until != frames_;
  const std::size_t count = is_new ? std::min(samples.size(), block_samples_) : 0;
  if (count > 0) {
    std::copy_n(blocks_[tap.bus].begin(), count, samples.begin());
    tap.last_frame = {samples[count - 2], samples[count - 1]};
  }
  tap.heard_until = frames_;
  glide_to_silence(tap.last_frame, samples.subspan(count));
  tap.last_frame = {samples[samples.size() - 2], samples.back()};
}

}  // namespace crosstown::godot
