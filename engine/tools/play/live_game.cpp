#include "play/live_game.hpp"

#include <algorithm>
#include <utility>

#include "city/music/city_music.hpp"
#include "core/declaration.hpp"
#include "core/numbers.hpp"

namespace crosstown::tools {

namespace {

/// The game goes on through an edit, so the keys that make it cannot change.
std::vector<std::string> changes_to_the_game(const scenario::Scenario& opening,
                                             const scenario::Scenario& edited) {
  std::vector<std::string> keys{"seed", "duration", "city", "events"};
  auto add = [&](const char* key, auto&&... /*value_and_help*/) { keys.emplace_back(key); };
  city::GameSettings().keys(add);
  const auto as_written = [](const scenario::Scenario& scenario, const std::string& key) {
    const Node* const node = scenario.written.find(key);
    return key == "events" && scenario.events ? scenario.events->text
                                              : (node != nullptr ? text_of(*node) : "");
  };
  std::erase_if(keys,
                [&](const std::string& key) { return as_written(opening, key) == as_written(edited, key); });
  return keys;
}

std::string start_text(const PlayRequest& request) {
  return request.bars ? fmt::format("bar {}", request.bars->first) : "--from " + clock_text(request.from);
}

/// Those of a source that come before a time, and then only an end.
class EventsBefore final : public events::EventSource {
 public:
  EventsBefore(events::EventSource& source, Micros time, std::optional<Micros> end)
      : source_(&source), time_(time), end_(end) {}

  std::optional<events::Event> next() override {
    std::optional<events::Event> event = source_ != nullptr ? source_->next() : std::nullopt;
    if (event && event->time < time_ && event->as<events::End>() == nullptr) return event;
    source_ = nullptr;
    return end_ ? std::optional(events::Event{*std::exchange(end_, {})}) : std::nullopt;
  }

 private:
  events::EventSource* source_;
  Micros time_;
  std::optional<Micros> end_;
};

}  // namespace

LiveGame::LiveGame(const PlayRequest& request, const Messages& messages)
    : request_(request),
      messages_(messages),
      session_(open_session()),
      latest_(&session_->scenario()),
      scenarios_(*latest_, messages.warn),
      inbox_(scenarios_, {.keeps_journal = request.record.has_value(), .warn = messages.warn}),
      follower_(request.rate),
      live_(scenarios_, inbox_, {request.rate, request.rate.frames(request.buffer), true, messages}) {
  if (request.bars) request_.from = time_of(request.bars->first - 1);
  if (const auto length = session_->length(); length && request_.from >= *length)
    fail("{} is past the end, at {}", start_text(request_), clock_text(*length));
  inbox_.follow(*session_);
  if (request.is_loop) loop_bars();
  live_.add_sink(follower_);
  live_.open();
}

// A fault in a script is a warning, so that the music goes on while it is mended.
std::unique_ptr<Session> LiveGame::open_session() {
  request_.session.is_lenient = request_.session.is_open_ended = true;
  if (request_.bars && request_.bars->last && !request_.session.duration)
    request_.session.duration = request_.is_loop ? events::Duration{limits::audio_length}
                                                 : events::Duration{time_of(*request_.bars->last)};
  std::unique_ptr<Session> session;
  watch_.read([&](const Assets& assets) {
    session = std::make_unique<Session>(request_.session, messages_.warn, assets);
  });
  return session;
}

Micros LiveGame::time_of(std::int64_t bars) const {
  if (bars == 0) return {};
  SessionRequest first_bars = request_.session;
  first_bars.duration = events::parse_duration(fmt::format("{}bars", bars));
  return *Session(first_bars).length();
}

// A city goes on living, but what a log has after the loop belongs to other bars.
void LiveGame::loop_bars() {
  const BarRange bars = *request_.bars;
  inbox_.post_prompt(
      events::BarLoop{static_cast<int>(bars.first), static_cast<int>(*bars.last - bars.first + 1)});
  if (!request_.session.event_log && !session_->scenario().events) return;
  loop_events_ = std::make_unique<EventsBefore>(*session_, time_of(*bars.last), session_->length());
  inbox_.follow(*loop_events_);
}

void LiveGame::start(SoundCard& card) {
  if (request_.record)
    recording_.emplace(*request_.record, request_.session.scenario).keep("", watch_.files());
  live_.skip_to(request_.rate.frames(request_.from));
  if (live_.has_finished() && live_.error().empty())
    fail("{} is past the end of the game", start_text(request_));
  live_.start();
  feed_.emplace(live_, card, request_.rate, request_.buffer);
}

std::optional<std::filesystem::path> LiveGame::stop() {
  feed_.reset();
  if (!recording_) return std::nullopt;
  recording_->catch_up(session_->scenario(), inbox_);
  return recording_->name();
}

void LiveGame::keep_recording() {
  constexpr double seconds_between_writes = 0.1;
  if (!recording_ || since_recorded_.elapsed_seconds() < seconds_between_writes) return;
  since_recorded_ = {};
  recording_->catch_up(session_->scenario(), inbox_);
}

std::optional<std::vector<std::string>> LiveGame::follow_edits() {
  if (!watch_.has_news()) return std::nullopt;
  const scenario::Scenario& opening = session_->scenario();
  const std::string label = fmt::format("edit {}", ++edits_);
  const scenario::Scenario* edited = nullptr;
  watch_.read([&](const Assets& assets) {
    edited = &scenarios_.add(
        label, scenario::load(assets, request_.session.scenario, opening.assignments, messages_.warn));
  });
  if (recording_) recording_->keep(label, watch_.files());
  if (inbox_.post_prompt(events::ScenarioCall{label, true})) latest_ = edited;
  return changes_to_the_game(opening, *edited);
}

}  // namespace crosstown::tools
