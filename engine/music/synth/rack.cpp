#include "synth/rack.hpp"

#include <algorithm>

#include "core/types.hpp"

namespace crosstown::synth {

void Rack::schedule(Frames at, const Change& change) {
  scheduled_.push_back({at, change});
  if (const auto* voice = std::get_if<Voice>(&change)) coming_.push_back(voice->id());
  const std::size_t voices = voices_.size() + coming_.size();
  if (voices > voices_.capacity()) voices_.reserve(2 * voices);
}

void Rack::reserve(int voices) {
  voices_.reserve(voices);
  coming_.reserve(voices);
  scheduled_.reserve(std::max(1024, voices));
}

bool Rack::has(score::NoteId id) const {
  return std::ranges::binary_search(voices_, id, {}, &Voice::id) || std::ranges::binary_search(coming_, id);
}

// A change applies at the start of the period that holds it, so tiles and blocks can be cut anywhere on the
// grid.
void Rack::render(Frames start, std::span<const Bent> periods, bool is_audible) {
  const auto count = static_cast<int>(periods.size());
  auto next = scheduled_.begin();
  const auto period_of_next = [&] {
    if (next == scheduled_.end()) return count;
    return static_cast<int>(std::min<std::int64_t>((next->at - start).count / dsp::period_frames, count));
  };
  bus_.begin(count * dsp::period_frames);

  for (int period = 0; period < count;) {
    while (period_of_next() <= period) apply(*next++);
    const auto tile = periods.subspan(period, std::min(period_of_next() - period, dsp::periods_per_tile));
    play_tile(tile, is_audible ? std::optional(period * dsp::period_frames) : std::nullopt);
    period += static_cast<int>(tile.size());
  }
  const auto started = std::count_if(scheduled_.begin(), next, [](const Scheduled& done) {
    return std::holds_alternative<Voice>(done.change);
  });
  coming_.erase(coming_.begin(), coming_.begin() + started);
  scheduled_.erase(scheduled_.begin(), next);
}

void Rack::play_tile(std::span<const Bent> tile, std::optional<int> start) {
  std::array<std::optional<dsp::Stereo>, 2> parts;
  bool any_has_ended = false;
  for (Voice& voice : voices_) {
    const bool is_full = voice.stride() == dsp::Stride::every_frame;
    std::optional<dsp::Stereo>& part = parts[is_full ? 0 : 1];
    if (start && !part) part = bus_.part(voice.stride()) + (is_full ? *start : *start / 2);
    voice.play(tile, part);
    any_has_ended |= voice.has_ended();
  }
  if (any_has_ended) std::erase_if(voices_, [](const Voice& voice) { return voice.has_ended(); });
}

void Rack::apply(const Scheduled& scheduled) {
  match(
      scheduled.change, [&](const Voice& voice) { voices_.emplace_back(voice).start(scheduled.at); },
      [&](const score::Release& release) {
        for (Voice& voice : voices_of(release.id)) voice.release(scheduled.at, release.fade);
      },
      [&](const score::Ramp& ramp) {
        for (Voice& voice : voices_of(ramp.id)) voice.ramp(ramp);
      });
}

std::span<Voice> Rack::voices_of(score::NoteId id) {
  const auto first = std::ranges::lower_bound(voices_, id, {}, &Voice::id);
  return {first, std::ranges::upper_bound(first, voices_.end(), id, {}, &Voice::id)};
}

}  // namespace crosstown::synth
