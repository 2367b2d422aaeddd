// Numbers and times from text, whatever the locale. Each throws an Error that says what was expected.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/random.hpp"
#include "core/time.hpp"

namespace crosstown {

std::string_view trimmed(std::string_view text);
/// The pieces between any of the `separators`, empty ones too.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);
/// The pieces between spaces and line ends.
std::vector<std::string_view> words_of(std::string_view text);
/// The two ends of "A..B", of which either may be empty. A lone value is both.
std::pair<std::string_view, std::string_view> ends_of(std::string_view text);

/// A decimal, a fraction (3/4) or a percentage (50%).
double parse_number(std::string_view text, double low, double high);
int parse_whole(std::string_view text, int low, int high);
/// From 0 to 100, with or without its sign.
Share parse_percent(std::string_view text);
std::uint64_t parse_seed(std::string_view text);

/// 90, 90s, 250ms, 2.5m, 1h, 1:30 or 1:02:30, from zero to the limit on audio length.
Micros parse_time(std::string_view text);

/// For example 3:07 or 1:02:30.
std::string clock_text(Micros time);

}  // namespace crosstown
