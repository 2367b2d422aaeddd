// A tree of plain values, and its bytes. Each value of a record has a name, so a later release can add to it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace crosstown {

struct Stored {
  enum class Kind : std::uint8_t { none, whole, number, text, list, record };

  Kind kind = Kind::none;
  /// Within a record. It has no line break.
  std::string name;
  /// A whole number, or the bits of any other.
  std::int64_t bits = 0;
  std::string text;
  std::vector<Stored> items;

  /// Null if the record has none of that name.
  Stored* find(std::string_view wanted);
};

std::string bytes_of(const Stored& tree);
/// Throws an Error for bytes that the call above did not give.
Stored stored_in(std::string_view bytes);

}  // namespace crosstown
