#include <fmt/core.h>

#include "crosstown/crosstown.h"
#include "support/check.hpp"

TEST_CASE("version: the macros agree with each other and with the library") {
  const std::string numbers =
      fmt::format("{}.{}.{}", CROSSTOWN_VERSION_MAJOR, CROSSTOWN_VERSION_MINOR, CROSSTOWN_VERSION_PATCH);
  CHECK(numbers == CROSSTOWN_VERSION_STRING);
  CHECK(numbers == crosstown_version());
}
