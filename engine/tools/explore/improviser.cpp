#include "explore/improviser.hpp"

#include "core/maths.hpp"

namespace crosstown::explore {

constexpr Micros one_millisecond = one_second / 1000;

Improviser::Improviser(Trial& trial, const playtest::Moves& moves, Tries& tries, Rng& rng, Micros start)
    : trial_(trial), moves_(moves), tries_(tries), rng_(rng), at_(start) {
  // Each game leaves some gestures out, since one may undo what another needs.
  const auto offer = [&](bool is_possible, Gesture gesture, std::size_t weight) {
    if (is_possible && rng.chance(percent(80))) gestures_.insert(gestures_.end(), weight, gesture);
  };
  offer(!moves.jumps.empty(), &Improviser::jump, 5);
  offer(!moves.knobs.empty(), &Improviser::drift, 1);
  offer(moves.knobs.size() > 1, &Improviser::leap, 2);
  offer(!moves.thresholds.empty(), &Improviser::wobble, 2);
  offer(!moves.signals.empty(), &Improviser::signal, 5);
  offer(!moves.signals.empty(), &Improviser::burst, 2);
  offer(!moves.calls.empty(), &Improviser::call, 3);
  gestures_.push_back(&Improviser::rest);
  if (rng.chance(percent(20))) end_ = rng.between(start, trial.game().length);
}

void Improviser::act() {
  const bool has_section_changed = awaited_ && awaited_ != trial_.section_start();
  if (trial_.time() < at_ && !has_section_changed) return;
  awaited_.reset();
  at_ = round_up(has_section_changed ? trial_.time() : next_moment(), one_millisecond);
  if (end_ && at_ >= *end_)
    make({events::End{rng_.chance(percent(50)) ? events::Ending::game_over : events::Ending::duration}});
  (this->*rng_.pick(gestures_))();
  if (!rng_.chance(percent(25)) || at_ > trial_.time() + bar_length()) return;
  awaited_ = trial_.section_start();
  at_ += bar_length() * 4;
}

// The awkward ones are on a bar line or a beat, and just to either side of it.
Micros Improviser::next_moment() {
  const Timeline& timeline = trial_.music().runtime.timeline();
  const Micros now = trial_.time();
  const std::int64_t kind = rng_.below(6);
  if (kind == 0) return now;
  if (kind < 3) return now + rng_.between(Micros{}, bar_length() * 2);
  const BeatTicks soon = timeline.first_tick_from(now + one_millisecond * 2);
  const BeatTicks line = kind == 3 ? timeline.next_pulse(soon) : timeline.next_bar_line(soon);
  return timeline.time_at(line) + one_millisecond * rng_.between(-2, 1);
}

Micros Improviser::bar_length() const {
  const Timeline& timeline = trial_.music().runtime.timeline();
  const BeatTicks now = timeline.first_tick_from(trial_.time());
  return timeline.time_in(timeline.bar_at(now).meter.length(), now);
}

// The better of two draws leans towards the untried, and still repeats things.
template <class Thing>
const Thing& Improviser::least_tried(const std::vector<Thing>& things) {
  const auto tries_of = [this](const Thing& thing) -> int& {
    return tries_[{trial_.music().section(), &thing}];
  };
  const Thing& first = rng_.pick(things);
  const Thing& second = rng_.pick(things);
  const Thing& chosen = tries_of(second) < tries_of(first) ? second : first;
  ++tries_of(chosen);
  return chosen;
}

// The last event may lie ahead, if a change of section has ended a wait.
void Improviser::make(const Move& move) {
  if (!trial_.game().events.empty()) at_ = std::max(at_, trial_.game().events.back().time);
  at_ = round_up(at_, one_millisecond);
  for (const events::Payload& what : move) trial_.add({at_, 0, what});
}

void Improviser::drift() {
  const playtest::Knob& knob = least_tried(moves_.knobs);
  const double from = rng_.uniform(knob.row->range.low, knob.row->range.high);
  const double to = rng_.uniform(knob.row->range.low, knob.row->range.high);
  const int steps = rng_.between(3, 10);
  const Micros gap = rng_.between(one_second / 4, one_second * 2);
  for (int step = 0; step <= steps; ++step, at_ += gap)
    make({knob.set_to(maths::blend(from, to, static_cast<double>(step) / steps))});
}

// Every parameter goes to one of its ends.
void Improviser::leap() {
  for (const playtest::Knob& knob : moves_.knobs)
    make({knob.set_to(rng_.below(2) == 0 ? knob.row->range.low : knob.row->range.high)});
}

// A glide must have time to cross.
void Improviser::wobble() {
  const playtest::Threshold& threshold = least_tried(moves_.thresholds);
  const Micros glide = threshold.knob.row->glide;
  const Micros gap = std::max(glide, bar_length() * rng_.between(1, 4) / 2);
  double swing = threshold.knob.wobble() * rng_.between(1, 4) * (rng_.below(2) == 0 ? 1 : -1);
  make(threshold.setup);
  for (int left = rng_.between(4, 7); left > 0; --left, at_ += gap, swing = -swing)
    make({threshold.knob.set_to(threshold.value + swing)});
}

void Improviser::burst() {
  const Move* const only = rng_.chance(percent(40)) ? &least_tried(moves_.signals) : nullptr;
  const Micros gap = one_millisecond * rng_.pick(std::array{0, 30, 150, 500});
  for (int left = rng_.between(2, 8); left > 0; --left, at_ += gap)
    make(only != nullptr ? *only : rng_.pick(moves_.signals));
}

void Improviser::rest() {
  at_ += rng_.between(bar_length() * 2, std::max(bar_length() * 8, trial_.music().limits.silence * 2));
}

}  // namespace crosstown::explore
