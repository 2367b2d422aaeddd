#include "runtime/inbox.hpp"

#include "events/line_parser.hpp"

namespace crosstown::runtime {

bool Inbox::post(std::string_view line) {
  if (line.size() > limits::log_line_bytes) fail("an event is past the limit of 64 KiB");
  // A C string's terminator is harmless, but the parser would lose anything after it.
  if (line.find_first_not_of('\0', line.find('\0')) != std::string_view::npos)
    fail("an event holds a NUL byte");
  const events::ParsedLine parsed = events::parse_event(line);
  if (!parsed.what) fail("{}", unknown_name("event type", parsed.type, events::event_types()));
  if (parsed.time < time_)
    fail("time runs backwards, from {} to {}", in_seconds(time_), in_seconds(parsed.time));
  if (is_closed_) return false;
  if (queue_.size_approx() >= capacity_) {
    ++refused_;
    return false;
  }
  roster_.admit(*parsed.what);
  time_ = parsed.time;
  if (std::holds_alternative<events::End>(*parsed.what)) close();
  return queue_.enqueue({time_, ++line_, *parsed.what});
}

std::optional<events::Event> Inbox::next() {
  events::Event event;
  return queue_.try_dequeue(event) ? std::optional(event) : std::nullopt;
}

}  // namespace crosstown::runtime
