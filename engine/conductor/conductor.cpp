#include "conductor/conductor.hpp"

#include <algorithm>
#include <mutex>

#include "core/numbers.hpp"
#include "events/event_log.hpp"
#include "runtime/built_in_stems.hpp"
#include "scenario/built_in.hpp"

#ifndef CROSSTOWN_WITHOUT_CITY
#include "city/sim/game.hpp"
#endif
#ifndef CROSSTOWN_WITHOUT_CITY_MUSIC
#include "city/music/city_music.hpp"
#endif

namespace crosstown::conductor {

namespace {

/// The conductor of a score with no city and no log, which only says when to stop.
class Stillness final : public events::EventSource {
 public:
  explicit Stillness(std::optional<Micros> end) : end_(end) {}

  std::optional<events::Event> next() override {
    return end_ ? std::optional(events::Event{*end_, 2, events::End{}}) : std::nullopt;
  }

 private:
  std::optional<Micros> end_;
};

bool has_an_ending(const scenario::Scenario& scenario) {
  return std::ranges::any_of(scenario.sections, [](const composer::Section& section) {
    return std::ranges::any_of(section.next.weights, [](const auto& choice) {
      return same_name(choice.first.name, composer::end_of_piece);
    });
  });
}

std::unique_ptr<events::EventSource> city_of([[maybe_unused]] const scenario::Scenario& scenario,
                                             [[maybe_unused]] bool is_endless) {
#ifdef CROSSTOWN_WITHOUT_CITY
  fail("this build of the library has no city to simulate");
#else
  return std::make_unique<city::sim::Game>(
      city::game_of(scenario), scenario.seed,
      is_endless ? city::sim::Stakes::endless : city::sim::Stakes::can_lose);
#endif
}

bool is_in_week([[maybe_unused]] const events::Event& event, [[maybe_unused]] int week) {
#ifdef CROSSTOWN_WITHOUT_CITY_MUSIC
  return false;
#else
  return event.as<events::Hour>() != nullptr && event.as<events::Hour>()->week >= week;
#endif
}

}  // namespace

void add_extensions() {
  static std::once_flag once;
  std::call_once(once, [] {
    scenario::built_in_stem_opener() = runtime::open_built_in_stem;
#ifndef CROSSTOWN_WITHOUT_CITY_MUSIC
    city::add_city_music();
#endif
  });
}

std::optional<events::Event> TimeLimit::next() {
  if (ended_) return std::nullopt;
  events::Event event = next_or_end();
  ended_ = event.as<events::End>() != nullptr;
  last_time_ = event.time;
  last_line_ = event.line;
  return event;
}

events::Event TimeLimit::next_or_end() {
  const Micros limit = latest_end(duration_);
  std::optional<events::Event> event = source_.next();
  if (!event) return {has_fixed_length() ? limit : last_time_, last_line_ + 1, events::End{}};
  if (event->time >= limit) {
    const bool is_cut_short = !event->as<events::End>() || event->time > limit;
    if (is_cut_short && !duration_)
      warn_(fmt::format("stopped at {}; give a longer --duration to hear more", clock_text(limit)));
    if (is_cut_short && duration_ && duration_->weeks)
      warn_(fmt::format(
          "stopped at {}, before {} had passed in the game; give --duration as a time to hear more",
          clock_text(limit), duration_->text()));
    return {limit, event->line, events::End{}};
  }
  if (duration_ && duration_->weeks && is_in_week(*event, *duration_->weeks))
    return {event->time, event->line, events::End{}};
  if (event->as<events::End>() && has_fixed_length() && event->time + one_second / 1000 < limit) {
    warn_(fmt::format("the events end at {}, before the duration is over", clock_text(event->time)));
  }
  return *event;
}

std::unique_ptr<events::EventSource> stillness() { return std::make_unique<Stillness>(std::nullopt); }

std::unique_ptr<events::EventSource> own_conductor(const scenario::Scenario& scenario, bool is_endless) {
  if (scenario.has_city) return city_of(scenario, is_endless);
  if (scenario.duration && scenario.duration->weeks)
    fail("a score with no city has no weeks; give the duration as a time or in bars");
  if (is_endless) return stillness();
  return std::make_unique<Stillness>(has_an_ending(scenario) ? one_hour : one_second * 120);
}

OwnGame::OwnGame(const scenario::Scenario& scenario, const Warn& warn)
    : log_(scenario.events ? scenario.events->text : ""),
      source_(scenario.events ? std::make_unique<events::LogReader>(log_, scenario.events->name, warn)
                              : own_conductor(scenario, scenario.duration.has_value())),
      timed_(*source_, scenario.duration, warn) {
  if (scenario.duration && scenario.duration->bars)
    fail("a live engine needs its duration as a time or in weeks");
}

}  // namespace crosstown::conductor
