#include "events/dialect.hpp"

#include <limits>

namespace crosstown::events {

std::optional<int> IdTable::find(const std::string& text) const {
  const auto found = numbers.find(text);
  return found != numbers.end() ? std::optional(found->second) : std::nullopt;
}

int IdTable::introduce(const std::string& text) {
  if (const auto known = find(text)) return *known;
  if (next > std::numeric_limits<int>::max())
    fail("there is no number left to give the id {}", in_quotes(text));
  if (!first_text) first_text = next;
  const auto number = static_cast<int>(next++);
  texts[number] = text;
  return numbers[text] = number;
}

std::optional<int> IdTable::as_itself(int number, bool introduces) {
  if (first_text && number >= *first_text) return std::nullopt;
  if (introduces) next = std::max(next, std::int64_t{number} + 1);
  return number;
}

void IdTable::forget(int number) {
  if (const auto entry = texts.extract(number)) numbers.erase(entry.mapped());
}

double Dialect::in_tiles(std::string_view key, double value) const {
  if (key == "x" || key == "to_x") value -= origin_x;
  if (key == "y" || key == "to_y") value = y_up ? origin_y - value : value - origin_y;
  return value / scale;
}

}  // namespace crosstown::events
