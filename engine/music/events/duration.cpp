#include "events/duration.hpp"

#include <algorithm>
#include <limits>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/numbers.hpp"

namespace crosstown::events {

namespace {

constexpr Micros unpaused_week = one_second * 140;

Duration in_weeks(std::string_view count) {
  const int weeks = parse_whole(count, 1, std::numeric_limits<int>::max());
  if (unpaused_week * weeks > limits::audio_length) fail("{} weeks are past the limit of 24 h", weeks);
  // Pauses lengthen a week, but the audio format must be chosen before the length is known.
  return {std::clamp(unpaused_week * weeks * 2, one_hour, limits::audio_length), weeks};
}

}  // namespace

std::string Duration::text() const {
  if (bars) return fmt::format("{}bars", *bars);
  return weeks ? fmt::format("{}w", *weeks) : fmt::format("{}s", in_seconds(time));
}

Duration parse_duration(std::string_view text) {
  text = trimmed(text);
  for (const std::string_view unit : {"bars", "bar"}) {
    if (!text.ends_with(unit)) continue;
    text.remove_suffix(unit.size());
    return {limits::audio_length, std::nullopt, parse_whole(trimmed(text), 1, limits::song_bars)};
  }
  if (text.ends_with('w') || text.ends_with('W')) return in_weeks(text.substr(0, text.size() - 1));
  const Micros time = parse_time(text);
  if (time == Micros{}) fail("a duration must be longer than zero");
  return {time, std::nullopt};
}

Micros latest_end(const std::optional<Duration>& duration) { return duration ? duration->time : one_hour; }

void read(const Field& field, Duration& duration) { duration = field.parse(parse_duration); }
void describe(const Duration& duration, Declaration& key) { key.value = duration.text(); }

}  // namespace crosstown::events
