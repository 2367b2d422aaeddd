#include "synth/rack.hpp"

#include <algorithm>

#include "core/types.hpp"

namespace crosstown::synth {

namespace {

/// Adds voices to the buses from frame `start`, or with none, only moves them on.
class TileMix {
 public:
  TileMix(std::span<const Bent> tile, std::optional<int> start, dsp::TwoRateBus& bus, dsp::TwoRateBus* reverb)
      : tile_(tile), start_(start), bus_(bus), reverb_(reverb) {}

  void play(Voice& voice) {
    const bool is_full = voice.stride() == dsp::Stride::every_frame;
    std::optional<dsp::Stereo>& part = parts_[is_full ? 0 : 1];
    if (start_ && !part) part = bus_.part(voice.stride()) + (is_full ? *start_ : *start_ / 2);
    voice.play(tile_, part);
    any_has_ended_ |= voice.has_ended();
    waiting_ = start_ ? voice.bank() : nullptr;
    if (waiting_ != nullptr && (!voice.is_filtered() || waiting_->is_full())) empty_bank();
  }

  void empty_bank() {
    if (waiting_ == nullptr) return;
    dsp::Outlets outlets{*parts_[0]};
    if (reverb_ != nullptr) outlets.reverb = reverb_->part(dsp::Stride::every_frame) + *start_;
    std::exchange(waiting_, nullptr)->mix(static_cast<int>(tile_.size()), outlets);
  }

  bool any_has_ended() const { return any_has_ended_; }

 private:
  std::span<const Bent> tile_;
  std::optional<int> start_;
  dsp::TwoRateBus& bus_;
  dsp::TwoRateBus* reverb_;
  std::array<std::optional<dsp::Stereo>, 2> parts_;
  dsp::VoiceBank* waiting_ = nullptr;
  bool any_has_ended_ = false;
};

}  // namespace

void Rack::schedule(Frames at, const Change& change) {
  scheduled_.push_back({at, change});
  if (std::holds_alternative<Voice>(change.what)) coming_.push_back(change.voice);
  const std::size_t voices = voices_.size() + coming_.size();
  if (voices > voices_.capacity()) voices_.reserve(2 * voices);
}

void Rack::reserve(int voices) {
  voices_.reserve(voices);
  coming_.reserve(voices);
  scheduled_.reserve(std::max(1024, voices));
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
  if (reverb_ != nullptr) reverb_->begin(count * dsp::period_frames);

  for (int period = 0; period < count;) {
    while (period_of_next() <= period) apply(*next++);
    const auto tile = periods.subspan(period, std::min(period_of_next() - period, dsp::periods_per_tile));
    play_tile(tile, is_audible ? std::optional(period * dsp::period_frames) : std::nullopt);
    period += static_cast<int>(tile.size());
  }
  const auto started = std::count_if(scheduled_.begin(), next, [](const Scheduled& done) {
    return std::holds_alternative<Voice>(done.change.what);
  });
  coming_.erase(coming_.begin(), coming_.begin() + started);
  scheduled_.erase(scheduled_.begin(), next);
}

// Those with filters wait for each other, so they are summed after the rest.
void Rack::play_tile(std::span<const Bent> tile, std::optional<int> start) {
  TileMix mix(tile, start, bus_, reverb_);
  bool any_is_filtered = false;
  for (Voice& voice : voices_) {
    if (voice.is_filtered()) any_is_filtered = true;
    else mix.play(voice);
  }
  for (Voice& voice : std::span(voices_).first(any_is_filtered ? voices_.size() : 0)) {
    if (voice.is_filtered()) mix.play(voice);
  }
  mix.empty_bank();
  if (mix.any_has_ended()) std::erase_if(voices_, [](const Voice& voice) { return voice.has_ended(); });
}

void Rack::apply(const Scheduled& scheduled) {
  const Change& change = scheduled.change;
  if (const auto* fresh = std::get_if<Voice>(&change.what))
    return voices_.emplace_back(*fresh).start(scheduled.at);
  const auto voice = std::ranges::lower_bound(voices_, change.voice, {}, &Voice::id);
  if (voice == voices_.end() || voice->id() != change.voice) return;
  match(
      change.what, [&](const Release& release) { voice->release(scheduled.at, release.fade); },
      [&](const LetGo& end) { voice->let_go(end.at); }, [&](const score::Ramp& ramp) { voice->ramp(ramp); },
      [&](const Reshape& shape) { voice->reshape(shape.source, shape.glide); });
}

}  // namespace crosstown::synth
