#include "events/interpreter.hpp"

#include <algorithm>

namespace crosstown::events {

std::vector<std::unique_ptr<EventRules> (*)()>& event_rules() {
  static std::vector<std::unique_ptr<EventRules> (*)()> all;
  return all;
}

Interpreter::Interpreter(Warn warn, Micros latest) : warn_(std::move(warn)), latest_(latest) {
  std::ranges::transform(event_rules(), std::back_inserter(rules_), [](const auto make) { return make(); });
}

// Seconds since 1970 pass 1e11 in three thousand years, and milliseconds did so long ago.
Micros Interpreter::time_of(double stamp) {
  if (repair && !has_begun_ && !dialect.time_origin && stamp > in_seconds(latest_)) {
    dialect.time_origin = stamp;
    dialect.stamps_a_second = stamp > 1e11 ? 1000 : 1;
    repair(fmt::format("times were taken as {} from the first event",
                       stamp > 1e11 ? "milliseconds" : "seconds"));
  }
  const double time = (stamp - dialect.time_origin.value_or(0)) / dialect.stamps_a_second;
  if (time > in_seconds(latest_))
    fail("field \"t\": {} seconds are past the limit of {} h{}", time, latest_ / one_hour,
         has_begun_ ? "" : "; a log's header can give a \"time_origin\"");
  if (time >= 0 && seconds(time) >= time_) return seconds(time);
  if (!repair) fail("time runs backwards, from {} to {}", in_seconds(time_), time);
  repair("a time that ran backwards was held");
  return time_;
}

void Interpreter::warn_of_near_fields(const ParsedLine& parsed) {
  constexpr std::size_t most_remembered = 1000;
  for (const std::string& key : parsed.strangers) {
    if (strangers_.size() == most_remembered || !strangers_.emplace(parsed.what->kind().type, key).second)
      continue;
    // Any short name is near to another.
    std::vector<std::string_view> known;
    for (const EventField& field : parsed.what->kind().fields()) {
      if (!field.is_required && key.size() > 2) known.emplace_back(field.key);
    }
    if (const auto near = near_name(key, known))
      warn_(fmt::format("the field {} of \"{}\" events is not used; did you mean \"{}\"?", in_quotes(key),
                        printable(parsed.type), *near));
  }
}

void Interpreter::admit(ParsedLine parsed, LineNumber line, std::vector<Event>& events) {
  const Micros time = time_of(parsed.stamp);
  admitted_ = {*parsed.what};
  for (const auto& rules : rules_) rules->admit(admitted_, dialect, repair);
  for (Payload& what : admitted_) events.push_back({time, line, std::move(what)});
  time_ = time;
  has_begun_ = true;
  warn_of_near_fields(parsed);
  for (const std::string& what : parsed.repairs) repair(what);
}

void Interpreter::readmit(const Event& event) {
  admitted_ = {event.what};
  for (const auto& rules : rules_) rules->admit(admitted_, dialect, {});
}

}  // namespace crosstown::events
