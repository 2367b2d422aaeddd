// The bytes of samples that a palette holds. They are counted, so they are the same on every machine.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace crosstown::synth {

struct SampleMemory {
  struct Use {
    std::string instrument;
    std::int64_t bytes = 0;
  };

  /// A sample that instruments share counts for each of them, and once here.
  std::int64_t bytes = 0;
  /// The largest first.
  std::vector<Use> uses;
};

constexpr double in_megabytes(std::int64_t bytes) { return static_cast<double>(bytes) / 1e6; }

}  // namespace crosstown::synth
