#include "runtime/overlay.hpp"

#include <algorithm>
#include <cmath>

#include "synth/synth.hpp"

namespace crosstown::runtime {

namespace {

void add_track(const std::vector<float>& track, Frames from, std::span<float> block) {
  const auto first = std::min(track.size(), static_cast<std::size_t>(from.count * synth::channels));
  const std::size_t count = std::min(block.size(), track.size() - first);
  for (std::size_t sample = 0; sample < count; ++sample) block[sample] += track[first + sample];
}

// A sound with no stems of its own goes with all that is in none.
void add_sound(const InstantSound& sound, Frames from, std::span<float> mix,
               std::span<const std::span<float>> stems) {
  add_track(sound.tracks.front(), from, mix);
  if (sound.tracks.size() == 1 && !stems.empty()) return add_track(sound.tracks.front(), from, stems.back());
  for (std::size_t stem = 0; stem < stems.size(); ++stem)
    add_track(sound.tracks[stem + 1], from, stems[stem]);
}

float size_of_sum(std::span<float> mix, std::span<const std::span<float>> stems, std::size_t sample) {
  if (!mix.empty()) return std::abs(mix[sample]);
  float sum = 0;
  for (const std::span<float> stem : stems) sum += stem[sample];
  return std::abs(sum);
}

}  // namespace

Overlay::Overlay(SampleRate rate) : recovery_(1 / static_cast<float>(rate.frames(seconds(0.5)).count)) {
  sounding_.reserve(most_sounds);
}

void Overlay::play(std::shared_ptr<Playing> playing) {
  std::erase_if(held_, [](const auto& one) { return one->is_over.load(); });
  waiting_.enqueue(held_.emplace_back(std::move(playing)).get());
}

void Overlay::begin_waiting_sounds() {
  for (Playing* next = nullptr; waiting_.try_dequeue(next);) {
    if (sounding_.size() == most_sounds) {
      sounding_.front()->is_over = true;
      sounding_.erase(sounding_.begin());
    }
    next->start = position_.load();
    sounding_.push_back(next);
  }
}

void Overlay::add_to(std::span<float> mix, std::span<const std::span<float>> stems,
                     const score::Listeners* listeners, Frames frame) {
  const std::size_t samples = stems.empty() ? mix.size() : stems.front().size();
  const Frames length{static_cast<std::int64_t>(samples) / synth::channels};
  begin_waiting_sounds();
  for (const Playing* playing : sounding_) {
    const Frames from = position_.load() - playing->start.load();
    add_sound(*playing->sound, from, mix, stems);
    for (Moment moment : playing->sound->moments) {
      const Frames offset = Frames{moment.frame} - from;
      moment.frame = (frame + offset).count;
      if (listeners != nullptr && offset >= Frames{} && offset < length) listeners->tell(moment, frame);
    }
  }
  if (!sounding_.empty() || gain_ < 1) limit(mix, stems, samples);
  position_ = position_.load() + length;
  std::erase_if(sounding_, [this](Playing* playing) {
    return playing->is_over = playing->start.load() + playing->sound->length <= position_.load();
  });
}

// A limiter that looked ahead would delay the music. The music alone is always under this ceiling.
void Overlay::limit(std::span<float> mix, std::span<const std::span<float>> stems, std::size_t samples) {
  constexpr float ceiling = 0.98F;
  for (std::size_t left = 0; left < samples; left += synth::channels) {
    const float level = std::max(size_of_sum(mix, stems, left), size_of_sum(mix, stems, left + 1));
    gain_ = std::min(gain_ + recovery_, ceiling / std::max(ceiling, level));
    for (const std::size_t sample : {left, left + 1}) {
      if (!mix.empty()) mix[sample] *= gain_;
      for (const std::span<float> stem : stems) stem[sample] *= gain_;
    }
  }
}

}  // namespace crosstown::runtime
