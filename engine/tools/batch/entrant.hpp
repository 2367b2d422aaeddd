// One scenario of a sweep.
#pragma once

#include "batch/settings.hpp"
#include "core/error.hpp"
#include "events/duration.hpp"
#include "files/audio_file.hpp"
#include "render/session.hpp"

namespace crosstown::batch {

/// A..B, one seed, or several of either between commas. They come back rising, each once.
std::vector<Seed> parse_seeds(std::string_view text);

/// Takes every `count`th run, from the `number`th.
struct Shard {
  int number = 1;
  int count = 1;

  std::vector<std::size_t> share_of(std::size_t runs) const;
};

/// I/N, with I from 1.
Shard parse_shard(std::string_view text);

struct BatchRequest {
  std::vector<std::string> scenarios;
  std::vector<Seed> seeds;
  std::vector<std::string> assignments;
  std::optional<events::Duration> duration;
  /// Empty for no audio.
  std::optional<tools::Container> audio = tools::Container::wav;
  std::filesystem::path folder;
  Shard shard;
  int jobs = 1;
};

struct Entrant {
  /// What the user called it.
  std::string source;
  /// It names the files of its runs.
  std::string stem;
  std::string name;
  std::string description;
  Settings settings;
  /// Of all that decides a run but its seed. An earlier run counts only if this is the same.
  std::string fingerprint;
  /// Why it did not load. Empty if it did.
  std::string error;

  std::string run_name(Seed seed) const { return fmt::format("{}-{}", stem, seed); }
};

/// Throws an Error if none loads, or if two would write the same files.
std::vector<Entrant> entrants_of(const BatchRequest& request, const Warn& warn);

}  // namespace crosstown::batch
