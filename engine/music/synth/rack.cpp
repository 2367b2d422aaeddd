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
  if (std::holds_alternative<Voice>(change.what)) ++coming_;
  const std::size_t voices = voices_.size() + coming_;
  if (voices > voices_.capacity()) voices_.reserve(2 * voices);
}

// Most layers never have more than a few voices, and room for a thousand takes megabytes.
Rack::Room* Rack::make_room_for(const Change& change, int most_voices) {
  constexpr int least = 16;
  const auto grow = [](int& room, int needed, int most) {
    if (needed <= room || room >= most) return 0;
    return room = std::min(most, std::max({least, needed, 2 * room}));
  };
  load_->rooms.remove_if([](const Room& room) { return room.is_taken.load(); });
  const int voices = grow(load_->room_for_voices,
                          load_->voices += std::holds_alternative<Voice>(change.what) ? 1 : 0, most_voices);
  const int changes = grow(load_->room_for_changes, ++load_->changes, std::max(1024, most_voices));
  if (voices == 0 && changes == 0) return nullptr;
  Room& room = load_->rooms.emplace_back();
  room.scheduled.reserve(changes);

  room.voices.reserve(voices);
  return &room;
}

void Rack::move_into(Room& room) {
  const auto move = [](auto& list, auto& larger) {
    if (larger.capacity() <= list.capacity()) return;
    larger.assign(list.begin(), list.end());
    list.swap(larger);
  };
  move(scheduled_, room.scheduled);

  move(voices_, room.voices);
  is_given_room_ = true;
  room.is_taken = true;
}

void Rack::leave_out(const Voice& voice) {
  voice.retire();
  --load_->voices;
  --load_->changes;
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
  coming_ -= static_cast<std::size_t>(started);
  if (next != scheduled_.begin() && is_given_room_)
    load_->changes -= static_cast<int>(next - scheduled_.begin());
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
  if (!mix.any_has_ended()) return;
  const auto ended = std::erase_if(voices_, [](const Voice& voice) {
    if (voice.has_ended()) voice.retire();
    return voice.has_ended();
  });
  if (is_given_room_) load_->voices -= static_cast<int>(ended);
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
