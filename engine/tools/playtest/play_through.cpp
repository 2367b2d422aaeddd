#include "playtest/play_through.hpp"

namespace crosstown::playtest {

// A duration that is within a millisecond of the End draws no warning.
PlayThrough PlayThrough::lasting(Micros its_length) const {
  PlayThrough game = *this;
  std::erase_if(game.events, [&](const events::Event& event) { return event.time >= its_length; });
  game.length = game.has_end() ? game.events.back().time + one_second / 2000 : its_length;
  return game;
}

PlayThrough PlayThrough::until(Micros time) const {
  return lasting(has_end() ? std::min(time, events.back().time) : time);
}

std::string PlayThrough::text(const std::string& scenario) const {
  StringSink log;
  events::LogWriter writer(log, {scenario, seed, events::Duration{length}});
  for (const events::Event& event : events) writer.write(event);
  return log.text;
}

PlayThrough PlayThrough::from_text(const std::string& log, bool has_city) {
  std::istringstream input(log);
  events::LogReader reader(input, "a play-through", ignore_warning);
  PlayThrough game{
      reader.header().seed.value_or(1), has_city, {}, events::latest_end(reader.header().duration)};
  while (const auto event = reader.next()) game.events.push_back(*event);
  return game;
}

PlayThrough recording_of(tools::Session& session) {
  PlayThrough game{session.scenario().seed};
  while (const auto event = session.next()) game.events.push_back(*event);
  return game.lasting(limits::audio_length + one_second);
}

Feed::Feed(const scenario::Scenario& scenario, const PlayThrough& game)
    : waiting_(game.events.begin(), game.events.end()),
      city_(game.has_city ? conductor::own_conductor(scenario, true) : conductor::stillness()),
      next_of_city_(city_->next()) {}

std::optional<events::Event> Feed::next() {
  const Micros own_time = waiting_.empty() ? until_ : waiting_.front().time;
  if (next_of_city_ && next_of_city_->time < until_ && next_of_city_->time <= own_time)
    return std::exchange(next_of_city_, city_->next());
  if (own_time >= until_) return std::nullopt;
  const events::Event event = waiting_.front();
  waiting_.pop_front();
  return event;
}

}  // namespace crosstown::playtest
