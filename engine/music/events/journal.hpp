// Events packed into bytes, which are several times smaller and quicker to read than a log. Saves hold them,
// so a new field of an event needs a new version of those.
#pragma once

#include "core/bytes.hpp"
#include "events/dialect.hpp"
#include "events/event.hpp"

namespace crosstown::events {

// Both have one call for each type of value, so that one list of fields serves for writing and reading.
class Packer {
 public:
  void operator()(std::int64_t number);
  void operator()(double number);
  void operator()(const std::string& text);
  void operator()(const Event& event);
  void operator()(const Dialect& dialect);

  std::string bytes;

 private:
  Micros time_;
};

/// Throws an Error for bytes that no Packer wrote.
class Unpacker final : public EventSource {
 public:
  /// The bytes must outlive it. If they go on from others, `time` is that of the last event there.
  explicit Unpacker(std::string_view bytes, Micros time = {}) : bytes_(bytes), time_(time) {}

  std::int64_t whole(std::int64_t low, std::int64_t high);
  double number();
  std::string_view text();
  Dialect dialect();
  std::optional<Event> next() override;

 private:
  ByteReader bytes_;
  Micros time_;
  LineNumber line_ = 1;
};

/// No live game lasts so long, and times stay exact.
inline constexpr Micros longest_game = one_hour * 24 * 365;

}  // namespace crosstown::events
