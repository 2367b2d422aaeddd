// All that a live engine needs to go on from where it was.
#pragma once

#include "core/random.hpp"
#include "events/journal.hpp"
#include "scenario/scenario.hpp"

#include <vector>

namespace crosstown::runtime {

/// What a game has told the music. The events are packed.
struct History {
  /// Each with the time at which it was heard. Saves before version 3 have these in place of a state.
  std::string heard;
  /// Those that still wait for their time, and those that have none.
  std::string timed;
  std::string prompt;
  /// How far the composer had got.
  Micros composed;
  Micros latest_stamp;
  events::Dialect dialect;
};

inline constexpr std::int64_t save_version = 3;

struct Save {
  /// As the game named it.
  std::string scenario;
  /// Of its keys and script, for a save with no state.
  std::uint64_t fingerprint = 0;
  Seed seed = 0;
  std::vector<std::string> assignments;
  /// How much had been played.
  Micros position;
  History told;
  /// From `Runtime::save`.
  std::string state;
  /// The one that it was stored in, which says how the fingerprint was taken.
  std::int64_t version = save_version;
};

/// Its keys and its script, to tell whether it has been patched.
std::string written_text(const scenario::Scenario& scenario);

std::string pack(const Save& save);
/// Throws an Error for bytes that are not a whole save.
Save unpack_save(std::string_view bytes);

}  // namespace crosstown::runtime
