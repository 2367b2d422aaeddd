// What most tests need.
#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <ostream>
#include <string>

#include "core/byte_sink.hpp"
#include "core/count.hpp"
#include "core/error.hpp"

namespace crosstown {

template <class Unit>
std::ostream& operator<<(std::ostream& stream, Count<Unit> value) {
  return stream << value.count;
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
