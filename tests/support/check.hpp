// What most tests need.
#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <ostream>
#include <string>

#include "city/music/city_music.hpp"
#include "city/music/sounds/list.hpp"
#include "core/bytes.hpp"
#include "core/error.hpp"
#include "core/types.hpp"
#include "scenario/scenario.hpp"

namespace crosstown {

template <class Unit>
std::ostream& operator<<(std::ostream& stream, Count<Unit> value) {
  return stream << value.count;
}

/// With the built-in layers, and nothing set.
inline const scenario::Scenario& plain_scenario() {
  static const scenario::Scenario plain = scenario::from_tree({}, {});
  return plain;
}

inline const score::Layer* layer(std::string_view name) {
  return plain_scenario().music.layers.named(name).row.get();
}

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
