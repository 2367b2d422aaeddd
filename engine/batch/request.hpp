#pragma once

// What a sweep is asked to do.
#include "pipeline/play.hpp"
#include "pipeline/studio.hpp"

namespace crosstown::batch {

/// A..B, one seed, or several of either between commas. They come back rising, each once.
std::vector<Seed> parse_seeds(std::string_view text);

/// Takes every `count`th run, from the `number`th.
struct Shard {
  int number = 1;
  int count = 1;

  bool takes(std::size_t run) const { return static_cast<int>(run % count) + 1 == number; }
};

/// I/N, with I from 1.
Shard parse_shard(std::string_view text);

struct BatchRequest {
  std::vector<std::string> scenarios;
  std::vector<Seed> seeds;
  std::vector<std::string> assignments;
  std::optional<events::Duration> duration;
  /// Empty for no audio.
  std::optional<pipeline::Container> audio = pipeline::Container::wav;
  std::filesystem::path folder;
  Shard shard;
  int jobs = 1;
};

}  // namespace crosstown::batch
