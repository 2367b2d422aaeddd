#include "conductor/conductor.hpp"

#include <algorithm>

#include "events/event_log.hpp"
#ifndef CROSSTOWN_WITHOUT_CITY
#include "city/game.hpp"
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
  return std::make_unique<sim::Game>(scenario.game, scenario.seed,
                                     is_endless ? sim::Stakes::endless : sim::Stakes::can_lose);
#endif
}

}  // namespace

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
