#include "synth/rack.hpp"

#include <algorithm>
#include <bit>

#include "core/match.hpp"

namespace crosstown::synth {

Rack::Rack(int max_periods) : left_(max_periods * dsp::period_frames), right_(left_.size()) {}

void Rack::schedule(Frames at, const Change& change) {
  scheduled_.push_back({at, change});
  voices_.reserve(std::bit_ceil(voices_.size() + scheduled_.size()));
}

// A change applies at the start of the period that holds it, so tiles and blocks can be cut anywhere on the
// grid.
void Rack::render(Frames start, int periods) {
  auto next = scheduled_.begin();
  const auto period_of_next = [&] {
    if (next == scheduled_.end()) return periods;
    return static_cast<int>(std::min<std::int64_t>((next->at - start).count / dsp::period_frames, periods));
  };
  silent_ = voices_.empty() && period_of_next() == periods;
  if (silent_) return;

  for (int period = 0; period < periods;) {
    while (period_of_next() <= period) apply(*next++);
    const int tile = std::min(period_of_next() - period, periods_per_tile);
    const dsp::Stereo target = bus() + period * dsp::period_frames;
    dsp::clear(target, tile * dsp::period_frames);
    for (Voice& voice : voices_) voice.mix(target, tile);
    std::erase_if(voices_, [](const Voice& voice) { return voice.has_ended(); });
    period += tile;
  }
  scheduled_.erase(scheduled_.begin(), next);
}

void Rack::apply(const Scheduled& scheduled) {
  match(
      scheduled.change, [&](const Voice& voice) { voices_.push_back(voice); },
      [&](const score::Release& release) {
        if (Voice* voice = find(release.id)) voice->release(scheduled.at, release.fade);
      },
      [&](const score::Ramp& ramp) {
        if (Voice* voice = find(ramp.id)) voice->ramp(ramp);
      });
}

Voice* Rack::find(score::NoteId id) {
  const auto found = std::ranges::lower_bound(voices_, id, {}, &Voice::id);
  return found != voices_.end() && found->id() == id ? &*found : nullptr;
}

}  // namespace crosstown::synth
