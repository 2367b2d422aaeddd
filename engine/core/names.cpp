#include "core/names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/error.hpp"

namespace crosstown {
namespace {

constexpr std::size_t longest_compared = 64;

char folded(char letter) {
  if (letter == ' ' || letter == '_') return '-';
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// Counts letters added, dropped, replaced or swapped with a neighbour.
std::size_t edit_distance(std::string_view typed, std::string_view known) {
  const auto alike = [&](std::size_t i, std::size_t j) {
    return folded(typed[i - 1]) == folded(known[j - 1]);
  };
  std::vector<std::size_t> row(known.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> above = row;
  for (std::size_t i = 1; i <= typed.size(); ++i) {
    const std::vector<std::size_t> two_above = std::exchange(above, row);
    row[0] = i;
    for (std::size_t j = 1; j < row.size(); ++j) {
      row[j] = std::min({above[j - 1] + (alike(i, j) ? 0 : 1), above[j] + 1, row[j - 1] + 1});
      if (i > 1 && j > 1 && alike(i, j - 1) && alike(i - 1, j))
        row[j] = std::min(row[j], two_above[j - 2] + 1);
    }
  }
  return row.back();
}

std::string_view nearest_name(std::string_view name, NameList known) {
  return *std::ranges::min_element(known, {},
                                   [&](std::string_view other) { return edit_distance(name, other); });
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
  if (!index) throw Error(unknown_name(kind, name, known), name);
  return *index;
}

// The dashes that every option begins with are no likeness.
std::optional<std::string_view> near_name(std::string_view name, NameList known) {
  if (known.empty() || name.size() > longest_compared) return std::nullopt;
  const std::string_view nearest = nearest_name(name, known);
  const std::size_t letters = nearest.size() - std::min(nearest.size(), nearest.find_first_not_of('-'));
  if (edit_distance(name, nearest) > std::max<std::size_t>(2, letters / 2)) return std::nullopt;
  return nearest;
}

// Only a guess that is one slip away is sure enough to stand alone.
std::string unknown_name(std::string_view kind, std::string_view name, NameList known) {
  const std::string fault = fmt::format("unknown {} {}", kind, in_quotes(name));
  const auto near = near_name(name, known);
  if (!near) return fmt::format("{}; the choices are {}", fault, fmt::join(known, ", "));
  std::string guess = fmt::format("{}; did you mean \"{}\"?", fault, *near);
  if (edit_distance(name, *near) == 1 || known.size() == 1) return guess;
  return fmt::format("{} The choices are {}", guess, fmt::join(known, ", "));
}

std::string row_name(std::string_view name) {
  const auto is_letter = [](unsigned char letter) {
    return letter > 127 ||
           (folded(static_cast<char>(letter)) >= 'a' && folded(static_cast<char>(letter)) <= 'z');
  };
  const auto is_fit = [&](char letter) {
    return is_letter(letter) || folded(letter) == '-' || (letter >= '0' && letter <= '9');
  };
  if (name.empty() || name.size() > longest_compared || folded(name.front()) == '-' ||
      !std::ranges::all_of(name, is_fit) || same_name(name, "none"))
    fail("{} cannot be a name; use up to {} letters, digits, - and _", in_quotes(name), longest_compared);
  std::string joined(name);
  std::ranges::replace(joined, ' ', '_');
  return joined;
}

}  // namespace crosstown
