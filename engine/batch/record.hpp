#pragma once

// What one run measured. Each has its own small file, so that a sweep can resume and shards need no lock.
#include "analysis/measures.hpp"
#include "batch/entrant.hpp"
#include "core/byte_sink.hpp"

namespace crosstown::batch {

struct Record {
  const Entrant* entrant = nullptr;
  Seed seed = 0;
  analysis::Measures measures;
  bool game_over = false;
  /// Empty if the run was whole.
  std::string error;
};

std::filesystem::path record_path(const std::filesystem::path& folder, const Entrant& entrant, Seed seed);
void write_record(const Record& record, ByteSink& file);

/// Empty if there is none, if it is damaged, or if it is of other settings.
std::optional<Record> read_record(const std::filesystem::path& folder, const Entrant& entrant, Seed seed);

}  // namespace crosstown::batch
