#include "synth/synth.hpp"

#include <algorithm>

#include "core/match.hpp"

namespace crosstown::synth {

Synth::Synth(Palette& palette, const Setup& setup, Crew& crew)
    : palette_(palette),
      rate_(setup.rate),
      crew_(crew),
      automation_(setup.rate),
      mixer_(setup, max_periods * dsp::period_frames),
      controls_(max_periods) {
  const auto add_rack = [&](score::Layer layer) { racks_.emplace_back(layer, max_periods); };
  for (int count = 0; count < engine_racks; ++count) add_rack(score::Layer::engine);
  for (std::size_t layer = 0; layer < enum_names<score::Layer>.size(); ++layer) {
    if (static_cast<score::Layer>(layer) != score::Layer::engine) add_rack(static_cast<score::Layer>(layer));
  }
}

void Synth::play(const score::Cue& cue) {
  std::vector<Order> orders;
  prepare(cue, orders);
  for (const Order& order : orders) take(order);
}

void Synth::prepare(const score::Cue& cue, std::vector<Order>& orders) {
  const auto start = [&](const score::Note& note) {
    const double gain = mixer_.gain_of(note.layer);
    if (gain == 0) return;
    for (Source source : palette_.sources_for(note, rate_)) {
      source.left *= gain;
      source.right *= gain;
      orders.push_back({cue.frame, Order::Start{rack_for(note), Voice(note, source, rate_)}});
    }
  };
  const auto automate = [&](const Automation::Change& what) { orders.push_back({cue.frame, what}); };
  match(
      cue.what, start,
      [&](const score::Release& release) {
        orders.push_back({cue.frame, release});
      },
      [&](const score::Ramp& ramp) {
        orders.push_back({cue.frame, ramp});
      },
      [&](const score::Effects& what) { automate(what); }, [&](const score::Bend& what) { automate(what); },
      [&](const score::FadeOut& what) { automate(what); });
}

int Synth::rack_for(const score::Note& note) const {
  if (note.layer == score::Layer::engine) return note.id.value % engine_racks;
  return static_cast<int>(std::ranges::find(racks_, note.layer, &Rack::layer) - racks_.begin());
}

void Synth::take(const Order& order) {
  const Frames at = std::max(order.at, mix_end_);
  match(
      order.what, [&](const Order::Start& start) { racks_[start.rack].schedule(at, start.voice); },
      [&](const score::Release& release) { change(release.id, at, release); },
      [&](const score::Ramp& ramp) { change(ramp.id, at, ramp); },
      [&](const Automation::Change& what) { automation_.schedule(at, what); });
}

void Synth::reserve(int voices) {
  const int changes = std::max(1024, voices);
  for (Rack& rack : racks_) rack.reserve(voices, changes);
  automation_.reserve(changes);
}

bool Synth::offer(const Order& order) {
  if (!automation_.has_room() || !std::ranges::all_of(racks_, &Rack::has_room_for_change)) return false;
  const auto* start = std::get_if<Order::Start>(&order.what);
  start == nullptr || racks_[start->rack].has_room_for_voice() ? take(order) : void(++dropped_voices_);
  return true;
}

int Synth::voices() const {
  int count = 0;
  for (const Rack& rack : racks_) count += rack.voices();
  return count;
}

void Synth::change(score::NoteId id, Frames at, const Rack::Change& what) {
  if (Rack& rack = racks_[id.value % engine_racks]; rack.has(id)) return rack.schedule(at, what);
  for (Rack& rack : std::span(racks_).subspan(engine_racks)) {
    if (rack.has(id)) return rack.schedule(at, what);
  }
}

void Synth::render(std::span<float> block, std::span<const std::span<float>> stems) {
  const Frames first = next_;
  const Frames last = first + Frames{std::ssize(block) / channels};
  const Frames end = horizon(last - latency);
  while (next_ < last) {
    while (next_ >= mix_end_) mix_until(end);
    const Frames length = std::min(last, mix_end_) - next_;
    for (std::size_t track = 0; track <= stems.size(); ++track) {
      const std::span<float> target = track == 0 ? block : stems[track - 1];
      dsp::interleave(mixer_.output(track) + (next_ - mix_start_).count, static_cast<int>(length.count),
                      &target[channels * (next_ - first).count]);
    }
    next_ += length;
  }
}

// Starting on one of the limiter's windows lets it fall into step with that of a whole render.
void Synth::listen_from(Frames frame) {
  const Frames early = std::max(Frames{}, frame - mixer_.memory());
  audible_from_ = early - early % Frames{dsp::Limiter::window};
}

void Synth::pass(Frames length) {
  const Frames end = horizon(next_ + length - latency);
  while (mix_end_ < end) mix_until(end);
  next_ += length;
}

void Synth::mix_until(Frames end) {
  mix_start_ = mix_end_;
  mix_end_ = std::min(end, mix_start_ + Frames{max_periods * dsp::period_frames});
  const bool is_audible = mix_start_ >= audible_from_;
  if (!is_audible) mix_end_ = std::min(mix_end_, audible_from_);
  const auto frames = static_cast<int>((mix_end_ - mix_start_).count);
  controls_.resize(frames / dsp::period_frames);
  automation_.plan(mix_start_, controls_);
  crew_.run(*this, static_cast<int>(racks_.size()));
  if (is_audible) mix_racks(frames);
}

void Synth::mix_racks(int frames) {
  mixer_.begin(frames);
  for (int index = 1; index < engine_racks; ++index) racks_.front().bus().add(racks_[index].bus());
  const auto mix = [&](Rack& rack) {
    if (const auto audio = rack.bus().merged()) mixer_.add(rack.layer(), *audio);
  };
  mix(racks_.front());
  for (Rack& rack : std::span(racks_).subspan(engine_racks)) mix(rack);
  mixer_.finish(controls_);
}

void Synth::run_job(int index) { racks_[index].render(mix_start_, controls_, mix_start_ >= audible_from_); }

}  // namespace crosstown::synth
