#include "api/inbox.hpp"

#include "core/error.hpp"
#include "events/line_parser.hpp"

namespace crosstown::api {

bool Inbox::post(std::string_view line) {
  if (line.size() > limits::log_line_bytes) fail("an event is past the limit of 64 KiB");
  // A C string's terminator is harmless, but the parser would lose anything after it.
  if (line.find_first_not_of('\0', line.find('\0')) != std::string_view::npos)
    fail("an event holds a NUL byte");
  const events::ParsedLine parsed = events::parse_event(line);
  if (!parsed.what) fail("{}", unknown_name("event type", parsed.type, events::event_types()));
  if (parsed.time < time_)
    fail("time runs backwards, from {} to {}", in_seconds(time_), in_seconds(parsed.time));
  if (has_ended_ || queues_.length.load() != end_of_time) return false;
  if (queues_.events.size_approx() >= capacity_) {
    ++refused_;
    return false;
  }
  roster_.admit(*parsed.what);
  time_ = parsed.time;
  has_ended_ = std::holds_alternative<events::End>(*parsed.what);
  return queues_.events.enqueue({time_, ++line_, *parsed.what});
}

}  // namespace crosstown::api
