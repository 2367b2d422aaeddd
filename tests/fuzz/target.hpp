// Makes a fuzz target of `read_input`, which the including file defines. An Error is a fine answer; anything
// else is a find.
#pragma once

#include <cstdint>
#include <string>

#include "conductor/conductor.hpp"
#include "core/error.hpp"

void read_input(const std::string& input);

// NOLINTNEXTLINE: libFuzzer chooses the name, and each target includes this once.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  crosstown::conductor::add_extensions();
  try {
    read_input({bytes, bytes + size});
  } catch (const crosstown::Error&) {
    return 0;
  }
  return 0;
}
