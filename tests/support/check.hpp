// What most tests need.
#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <ostream>
#include <string>

#include "core/bytes.hpp"
#include "core/error.hpp"
#include "core/types.hpp"
#include "radar/band.hpp"

namespace crosstown {

template <class Unit>
std::ostream& operator<<(std::ostream& stream, Count<Unit> value) {
  return stream << value.count;
}

/// A built-in layer's default row.
inline const score::Layer* layer(std::string_view name) { return radar::song_layer(name); }

/// The message of the Error that `work` throws.
std::string error_of(auto work) {
  try {
    work();
  } catch (const Error& fault) {
    return fault.what();
  }
  return "no error";
}

inline void check_has(const std::string& text, const std::string& part) {
  CHECK_MESSAGE(text.find(part) != std::string::npos, "expected <", part, "> in <", text, ">");
}

}  // namespace crosstown
