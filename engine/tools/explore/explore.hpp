// Searches the ways through a score for faults, and writes a small case for each that it finds.
#pragma once

#include "batch/entrant.hpp"
#include "explore/search.hpp"

namespace crosstown::explore {

struct ExploreRequest {
  std::string scenario;
  std::vector<std::string> assignments;
  /// Event logs of real games, to start from.
  std::vector<std::string> logs;
  Seed seed = 1;
  int searches = 4;
  /// How much music a search plays in all, and in one play-through. With none, the kind of score decides.
  std::optional<Micros> budget;
  std::optional<Micros> length;
  std::optional<batch::Shard> shard;
  int jobs = 1;
  std::optional<std::filesystem::path> output;
  /// A folder of goldens, which gets the cases that would cover what its own do not.
  std::optional<std::filesystem::path> goldens;
};

struct ShrunkFinding : playtest::Finding {
  PlayThrough game;
  std::filesystem::path folder;
};

struct Exploration {
  std::string name;
  std::int64_t plays = 0;
  Micros played;
  Micros played_with_audio;
  std::vector<ShrunkFinding> findings;
  playtest::Coverage coverage;
  /// Those that were added to the goldens, each with what it covers.
  std::vector<std::pair<std::filesystem::path, std::string>> cases;
};

/// `progress` is told how many searches are done, from one thread at a time.
Exploration explore(const ExploreRequest& request, const Warn& warn,
                    const std::function<void(std::size_t done, std::size_t total)>& progress);

// The forms in which it is told.
std::string text_of(const Exploration& exploration);
std::string json_of(const Exploration& exploration);
std::string junit_of(const Exploration& exploration);

}  // namespace crosstown::explore
