#include "core/timeline.hpp"
#include "core/state.hpp"

#include <algorithm>
#include <cstdlib>

namespace crosstown {
namespace {

// A day of nanoseconds times a tempo passes 64 bits.
__extension__ using Wide = __int128;

constexpr std::int64_t nanoseconds_a_second = 1'000'000'000;
constexpr std::int64_t thousand_minutes_in_nanoseconds = nanoseconds_a_second * 60'000;

Wide ticks_in_thousand_minutes(Tempo tempo) { return Wide{tempo.millibeats_per_minute} * one_beat.count; }

std::int64_t nearest(Wide numerator, Wide denominator) {
  return static_cast<std::int64_t>((numerator + denominator / 2) / denominator);
}

/// The last item that starts at or before `position`, or else the first.
template <class Item>
const Item& in_force(const std::vector<Item>& items, auto position, auto start_of) {
  if (items.size() == 1) return items.front();
  return *std::prev(std::ranges::upper_bound(items.begin() + 1, items.end(), position, {}, start_of));
}

}  // namespace

std::int64_t Timeline::Span::parts_at(BeatTicks tick, std::int64_t parts_a_second) const {
  const Wide pace = ticks_in_thousand_minutes(tempo);
  const Wide nanoseconds =
      start_nanoseconds * pace + Wide{(tick - start).count} * thousand_minutes_in_nanoseconds;
  return nearest(nanoseconds * parts_a_second, pace * nanoseconds_a_second);
}

BeatTicks Timeline::Span::tick_at(Frames frame) const {
  const Wide since = Wide{frame.count} * nanoseconds_a_second - Wide{start_nanoseconds} * rate.hertz;
  return start + BeatTicks{nearest(since * ticks_in_thousand_minutes(tempo),
                                   Wide{thousand_minutes_in_nanoseconds} * rate.hertz)};
}

BeatTicks Timeline::Span::first_tick_from(Micros time) const {
  const Wide product = (Wide{time.count} * 1000 - start_nanoseconds) * ticks_in_thousand_minutes(tempo);
  return start + BeatTicks{static_cast<std::int64_t>((product + thousand_minutes_in_nanoseconds - 1) /
                                                     thousand_minutes_in_nanoseconds)};
}

Timeline::Timeline(Tempo tempo, SampleRate rate, Meter meter)
    : rate_(rate), spans_{{.tempo = tempo, .rate = rate}}, meters_{{.bar = {.meter = meter}}} {}

void Timeline::change_tempo(BeatTicks at, Tempo tempo) {
  const Span next{at, spans_.back().parts_at(at, nanoseconds_a_second), tempo, rate_};
  if (spans_.back().start == at) spans_.pop_back();
  spans_.push_back(next);
}

void Timeline::change_meter(BeatTicks at, const Meter& meter, BeatTicks place) {
  const Bar before = bar_at(at);
  const bool replaces = meters_.back().from == at;
  if (replaces) meters_.pop_back();
  meters_.push_back({at, {before.number + (replaces || before.start == at ? 0 : 1), at - place, meter}});
}

// The first metre stays, since grids count in another way once there has been a second.
void Timeline::forget_before(BeatTicks tick) {
  spans_.erase(spans_.begin(), spans_.begin() + (&span_at(tick) - spans_.data()));
  const std::ptrdiff_t present = &in_force(meters_, tick, &FirstBar::from) - meters_.data();
  if (present > 1) meters_.erase(meters_.begin() + 1, meters_.begin() + present);
}

void Timeline::keep(State& state) {
  state("tempos meters", spans_, meters_);
  for (Span& span : spans_) span.rate = rate_;
  const auto stands_still = [](const Span& span) { return span.tempo.millibeats_per_minute <= 0; };
  const auto is_empty = [](const FirstBar& first) {
    return first.bar.meter.denominator <= 0 || first.bar.meter.length() <= BeatTicks{};
  };
  if (spans_.empty() || meters_.empty() || std::ranges::any_of(spans_, stands_still) ||
      std::ranges::any_of(meters_, is_empty))
    fail("its tempo or its metre is not valid");
}

const Timeline::Span& Timeline::span_at(BeatTicks tick) const { return in_force(spans_, tick, &Span::start); }

Frames Timeline::frame_at(BeatTicks tick) const { return span_at(tick).frame_at(tick); }

Micros Timeline::time_at(BeatTicks tick) const { return span_at(tick).time_at(tick); }

BeatTicks Timeline::tick_at(Frames frame) const {
  return in_force(spans_, frame, [](const Span& span) { return span.frame_at(span.start); }).tick_at(frame);
}

BeatTicks Timeline::first_tick_from(Micros time) const {
  return in_force(spans_, time.count * 1000, &Span::start_nanoseconds).first_tick_from(time);
}

Bar Timeline::bar_at(BeatTicks tick) const {
  const Bar& first = in_force(meters_, tick, &FirstBar::from).bar;
  const std::int64_t bars = (tick - first.start) / first.meter.length();
  return {first.number + bars, first.start + first.meter.length() * bars, first.meter, bars};
}

Bar Timeline::bar_numbered(std::int64_t number) const {
  const FirstBar& first = in_force(meters_, number, [](const FirstBar& one) { return one.bar.number; });
  const std::int64_t bars = number - first.bar.number;
  return {number, std::max(first.from, first.bar.start + first.bar.meter.length() * bars), first.bar.meter,
          bars};
}

BeatTicks Timeline::next_bar_line(BeatTicks tick) const {
  const Bar bar = bar_at(tick);
  return bar.start == tick ? tick : bar.end();
}

BeatTicks Timeline::next_pulse(BeatTicks tick) const {
  const Bar bar = bar_at(tick);
  const std::vector<BeatTicks> pulses = bar.meter.pulses();
  return bar.start + *std::ranges::lower_bound(pulses, tick - bar.start);
}

BeatTicks Timeline::next_on(BeatTicks grid, BeatTicks tick) const {
  if (meters_.size() == 1 && meters_.front().bar.meter.is_common()) return round_up(tick, grid);
  const Bar bar = bar_at(tick);
  const BeatTicks length = bar.meter.length();
  if (grid < length) return std::min(bar.start + round_up(tick - bar.start, grid), bar.end());
  const BeatTicks origin = bar.start - length * bar.in_meter;
  return origin + round_up(tick - origin, length * (grid / length));
}

std::vector<BeatTicks> Timeline::changes_after(BeatTicks tick) const {
  std::vector<BeatTicks> ticks = mapped(spans_, &Span::start);
  for (const FirstBar& first : meters_) ticks.push_back(first.from);
  std::erase_if(ticks, [&](BeatTicks one) { return one <= tick; });
  return ticks;
}

double Timeline::weight_at(BeatTicks tick) const {
  const Bar bar = bar_at(tick);
  return bar.meter.weight_at(tick - bar.start);
}

}  // namespace crosstown
