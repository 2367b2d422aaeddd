#include "core/numbers.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <optional>
#include <sstream>
#include <utility>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/names.hpp"

namespace crosstown {
namespace {

template <class Number>
bool read_all(std::string_view text, Number& value) {
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), value);
  return fault == std::errc{} && end == text.data() + text.size();
}

#ifdef _LIBCPP_VERSION
// libc++ has no from_chars for double before version 20. Its streams round alike, but accept more forms.
bool read_all(std::string_view text, double& value) {
  if (text.starts_with('+') || text.find_first_not_of("0123456789.eE+-") != std::string_view::npos)
    return false;
  std::istringstream stream{std::string(text)};
  stream.imbue(std::locale::classic());
  return stream >> value && stream.eof();
}
#endif

template <class Number>
std::optional<Number> all_of_as(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Number value{};
  if (!read_all(text, value)) return std::nullopt;
  return value;
}

std::optional<double> decimal(std::string_view text) {
  const auto value = all_of_as<double>(text);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

std::optional<double> quotient(std::string_view above, std::string_view below) {
  const auto numerator = decimal(above);
  const auto denominator = decimal(below);
  if (!numerator || !denominator || *denominator == 0) return std::nullopt;
  return *numerator / *denominator;
}

std::optional<double> any_number(std::string_view text) {
  if (text.ends_with('%')) return quotient(text.substr(0, text.size() - 1), "100");
  const std::size_t slash = text.find('/');
  return slash == std::string_view::npos ? decimal(text)
                                         : quotient(text.substr(0, slash), text.substr(slash + 1));
}

[[noreturn]] void fail_to_read(std::string_view text, std::string_view expected) {
  const bool has_comma = text.find(',') != std::string_view::npos;
  fail("expected {}, not {}{}", expected, in_quotes(text),
       has_comma ? " (write decimals with a point, and no comma between thousands)" : "");
}

std::optional<double> clock_seconds(std::string_view text) {
  const std::size_t last = text.rfind(':');
  const std::size_t first = text.find(':');
  const bool has_hours = first != last;
  const auto hours = has_hours ? all_of_as<unsigned>(text.substr(0, first)) : 0U;
  const auto minutes =
      all_of_as<unsigned>(has_hours ? text.substr(first + 1, last - first - 1) : text.substr(0, last));
  const auto rest = decimal(text.substr(last + 1));
  if (!hours || !minutes || !rest || *rest < 0 || *rest >= 60 || (has_hours && *minutes >= 60))
    return std::nullopt;
  return *hours * 3600.0 + *minutes * 60.0 + *rest;
}

std::optional<double> unit_seconds(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, double>, 7> units{
      {{"", 1}, {"s", 1}, {"sec", 1}, {"ms", 0.001}, {"m", 60}, {"min", 60}, {"h", 3600}}};
  const std::size_t unit_start = text.find_last_of("0123456789. ") + 1;
  const auto amount = decimal(text.substr(0, unit_start));
  for (const auto& [unit, length] : units) {
    if (amount && same_name(text.substr(unit_start), unit)) return *amount * length;
  }
  return std::nullopt;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view space = " \t\r\n";
  const std::size_t first = text.find_first_not_of(space);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(space) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find_first_of(separators);
    pieces.push_back(text.substr(0, end));
  }
  return pieces;
}

// Chords and tunes are pasted from web pages, which space them with no-break spaces.
std::vector<std::string_view> words_of(std::string_view text) {
  static constexpr auto all_spaces = name_array(" ", "\t", "\r", "\n", "\u00A0", "\u202F");
  const NameList spaces = all_spaces;
  std::vector<std::string_view> words;
  for (std::size_t start = 0, at = 0; at <= text.size();) {
    const auto space =
        std::ranges::find_if(spaces, [&](std::string_view one) { return text.substr(at).starts_with(one); });
    const bool is_space = space != spaces.end();
    if ((is_space || at == text.size()) && at > start) words.push_back(text.substr(start, at - start));
    at += is_space ? space->size() : 1;
    if (is_space) start = at;
  }
  return words;
}

std::pair<std::string_view, std::string_view> ends_of(std::string_view text) {
  const std::size_t dots = text.find("..");
  if (dots == std::string_view::npos) return {trimmed(text), trimmed(text)};
  return {trimmed(text.substr(0, dots)), trimmed(text.substr(dots + 2))};
}

double parse_number(std::string_view text, double low, double high) {
  const auto value = any_number(trimmed(text));
  if (!value) fail_to_read(text, "a number");
  if (*value < low || *value > high) fail("{} is outside the limit of {} to {}", in_quotes(text), low, high);
  return *value;
}

int parse_whole(std::string_view text, int low, int high) {
  const double value = parse_number(text, low, high);
  if (value != std::floor(value)) fail_to_read(text, "a whole number");
  return static_cast<int>(value);
}

Share parse_percent(std::string_view text) {
  text = trimmed(text);
  if (text.ends_with('%')) text.remove_suffix(1);
  return share(parse_number(text, 0, 100) / 100);
}

std::uint64_t parse_seed(std::string_view text) {
  const auto seed = all_of_as<std::uint64_t>(text);
  if (!seed)
    fail_to_read(text, fmt::format("a whole number from 0 to {}", std::numeric_limits<std::uint64_t>::max()));
  return *seed;
}

Micros parse_time(std::string_view text) {
  text = trimmed(text);
  const auto length = text.find(':') == std::string_view::npos ? unit_seconds(text) : clock_seconds(text);
  if (!length || *length < 0) fail_to_read(text, "a time such as 90, 90s, 2.5m, 1:30 or 1h");
  if (*length > in_seconds(limits::audio_length)) fail("{} is past the limit of 24 h", in_quotes(text));
  return seconds(*length);
}

std::string clock_text(Micros time) {
  const std::int64_t total = (time + one_second / 2) / one_second;
  if (total < 3600) return fmt::format("{}:{:02}", total / 60, total % 60);
  return fmt::format("{}:{:02}:{:02}", total / 3600, total / 60 % 60, total % 60);
}

}  // namespace crosstown
