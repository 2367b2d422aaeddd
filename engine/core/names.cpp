#include "core/names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/error.hpp"

namespace crosstown {
namespace {

char folded(char letter) {
  if (letter == ' ' || letter == '_') return '-';
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

std::size_t edit_distance(std::string_view typed, std::string_view known) {
  std::vector<std::size_t> row(known.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : typed) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (folded(letter) == folded(known[i - 1]) ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

std::string_view nearest_name(std::string_view name, NameList known) {
  constexpr std::size_t compared = 64;
  return *std::ranges::min_element(
      known, {}, [&](std::string_view other) { return edit_distance(name.substr(0, compared), other); });
}

}  // namespace

bool same_name(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, folded, folded);
}

std::optional<std::size_t> find_name(std::string_view name, NameList known) {
  const auto found =
      std::ranges::find_if(known, [&](std::string_view other) { return same_name(name, other); });
  if (found == known.end()) return std::nullopt;
  return found - known.begin();
}

std::size_t require_name(std::string_view kind, std::string_view name, NameList known) {
  const auto index = find_name(name, known);
  if (!index) throw Error(unknown_name(kind, name, known));
  return *index;
}

std::optional<std::string_view> near_name(std::string_view name, NameList known) {
  if (known.empty()) return std::nullopt;
  const std::string_view nearest = nearest_name(name, known);
  if (edit_distance(name, nearest) > std::max<std::size_t>(2, nearest.size() / 2)) return std::nullopt;
  return nearest;
}

std::string unknown_name(std::string_view kind, std::string_view name, NameList known) {
  const std::string fault = fmt::format("unknown {} {}", kind, in_quotes(name));
  if (const auto near = near_name(name, known)) return fmt::format("{}; did you mean \"{}\"?", fault, *near);
  return fmt::format("{}; the choices are {}", fault, fmt::join(known, ", "));
}

}  // namespace crosstown
