// What one run measured. Each has its own small file, so that a sweep can resume and shards need no lock.
#pragma once

#include "batch/entrant.hpp"
#include "batch/measures.hpp"
#include "core/bytes.hpp"
#include "core/release.hpp"
#include "files/output_names.hpp"

namespace crosstown::batch {

struct Record {
  const Entrant* entrant = nullptr;
  Seed seed = 0;
  Measures measures;
  bool game_over = false;
  /// Empty if the run was whole.
  std::string error;
  /// The one that made it, or empty if the record does not say.
  std::string release{this_release()};
};

std::filesystem::path record_path(const std::filesystem::path& folder, const Entrant& entrant, Seed seed);
void write_record(const Record& record, ByteSink& file);

/// Empty if there is none, if it is damaged, or if it is of other settings.
std::optional<Record> read_record(const std::filesystem::path& folder, const Entrant& entrant, Seed seed);

// Tells a run's files from those that a crash or an unfinished copy has left.

/// It reads only their headers and ends, so that resuming stays quick.
bool is_whole_run(const tools::OutputNames& names, bool has_audio);

}  // namespace crosstown::batch
