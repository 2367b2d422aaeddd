#include "runtime/renderer.hpp"
#include <algorithm>

namespace crosstown::runtime {

namespace {

mixer::Setup metered(mixer::Setup setup, mixer::MeterBoard& meters) {
  setup.meters = &meters;
  return setup;
}

}  // namespace

Renderer::Renderer(const mixer::Setup& setup, JobRunner* runner)
    : sampler_(setup.rate, setup.assets),
      synth_(sampler_, metered(setup, meters_), runner != nullptr ? *runner : in_turn_),
      rate_(setup.rate),
      latest_{.tracks = std::vector<std::span<float>>(setup.tracks())} {}

void Renderer::make_real_time(int voices) {
  synth_.reserve(voices);
  is_real_time_ = true;
}

void Renderer::play(const score::Cue& cue) {
  prepared_.clear();
  synth_.prepare(cue, prepared_);
  for (const synth::Command& command : prepared_) commands_.enqueue(command);
}

void Renderer::feed(Frames length) {
  position_ += length;
  is_behind_ = false;
  const Frames horizon = synth::Synth::horizon(position_);
  for (const synth::Command* next = commands_.peek(); next != nullptr && next->at < horizon;
       next = commands_.peek()) {
    if (!is_real_time_) {
      synth_.take(*next);
    } else if (!synth_.offer(*next)) {
      is_behind_ = true;
      return;
    }
    commands_.pop();
  }
}

void Renderer::render(std::span<float> block, std::span<const std::span<float>> stems) {
  const Frames start = position_;
  feed({std::ssize(block) / synth::channels});
  synth_.render(block, stems);
  if (!landing_) return;
  fade_in(block, start);
  for (const std::span<float> stem : stems) {
    if (stem.data() != block.data()) fade_in(stem, start);
  }
}

void Renderer::fade_in(std::span<float> block, Frames start) const {
  const Frames length = rate_.frames(seconds(0.01));
  for (Frames done; done.count * synth::channels < std::ssize(block) && start + done < *landing_ + length;
       done += Frames{1}) {
    for (float& sample : block.subspan(done.count * synth::channels, synth::channels))
      sample *= static_cast<float>(ratio(start + done - *landing_, length));
  }
}

// The steps are short enough that a real-time synth has room for their commands.
void Renderer::run_up_to(Frames frame) {
  while (position_ < frame) pass(std::min(Frames{4096}, frame - position_));
  if (frame > Frames{}) landing_ = frame;
}

std::span<const std::span<float>> Renderer::next_block(Frames length) {
  std::swap(latest_, previous_);
  auto& [samples, tracks] = latest_;
  const std::size_t size = length.count * synth::channels;
  samples.resize(size * tracks.size());
  for (std::size_t track = 0; track < tracks.size(); ++track)
    tracks[track] = std::span(samples).subspan(track * size, size);
  return tracks;
}

std::span<const std::span<float>> Renderer::render(Frames length) {
  const auto tracks = next_block(length);
  render(tracks.front(), tracks.subspan(1));
  return tracks;
}

std::span<const std::span<float>> Renderer::silence(Frames length) {
  const auto tracks = next_block(length);
  std::ranges::fill(latest_.samples, 0.0F);
  return tracks;
}

void Renderer::pass(Frames length) {
  feed(length);
  synth_.pass(length);
}

}  // namespace crosstown::runtime
