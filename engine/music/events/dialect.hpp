// How one game writes its ids, places and times, and how they become the engine's.
#pragma once

#include "events/fields.hpp"

#include <array>
#include <map>
#include <optional>
#include <string>
#include <tuple>

namespace crosstown::events {

/// Numbers the ids of one kind. Whole numbers stand for themselves, until they could clash with a text's.
struct IdTable {
  /// Empty for an id that nothing has introduced.
  std::optional<int> find(const std::string& text) const;
  int introduce(const std::string& text);
  /// For an id that is a whole number from 0. Empty if it has to be looked up as text.
  std::optional<int> as_itself(int number, bool introduces);
  void forget(int number);

  std::map<std::string, int> numbers;
  std::map<int, std::string> texts;
  std::int64_t next = 0;
  /// The number of the first text.
  std::optional<std::int64_t> first_text;
};

struct Dialect {
  /// The centre of the top left tile, and the side of a tile, in the game's own units.
  double origin_x = 0;
  double origin_y = 0;
  double scale = 1;
  bool y_up = false;
  /// The stamp at which the music begins.
  std::optional<double> time_origin;
  double stamps_a_second = 1;

  /// By the `id_table` of each kind.
  std::array<IdTable, 4> ids;

  /// A place or a length, by the name of its field.
  double in_tiles(std::string_view key, double value) const;
};

}  // namespace crosstown::events
