#include "batch/shard_marks.hpp"

#include <fmt/format.h>
#include <fstream>

#include "core/assets.hpp"

namespace crosstown::batch {

namespace {

std::string sweep_name(const BatchRequest& request, std::span<const Entrant> entrants) {
  std::uint64_t hash = 0;
  for (const Entrant& entrant : entrants) {
    for (const std::string& part : {entrant.stem, entrant.fingerprint, entrant.error})
      hash = checksum(part, hash);
  }
  hash = checksum(fmt::to_string(fmt::join(request.seeds, ",")), hash);
  return fmt::format("{:016x}-{}", hash, request.shard.count);
}

}  // namespace

ShardMarks::ShardMarks(const BatchRequest& request, std::span<const Entrant> entrants)
    : shard_(request.shard), folder_(request.folder / ".shards" / sweep_name(request, entrants)) {}

bool ShardMarks::claim_first() const {
  std::error_code ignored;
  std::filesystem::create_directory(folder_.parent_path(), ignored);
  return std::filesystem::create_directory(folder_, ignored);
}

void ShardMarks::mark_busy() const {
  std::error_code ignored;
  std::filesystem::remove(folder_ / std::to_string(shard_.number), ignored);
  std::filesystem::remove(folder_ / whole_tables_mark, ignored);
}

// Shards tend to end in order, so a search from the last is short.
bool ShardMarks::have_all_ended() const {
  for (int number = shard_.count; number > 0; --number) {
    if (!has(std::to_string(number))) return false;
  }
  return true;
}

void ShardMarks::forget_other_sweeps() const {
  std::error_code ignored;
  std::vector<std::filesystem::path> others;
  for (const auto& entry : std::filesystem::directory_iterator(folder_.parent_path(), ignored)) {
    if (entry.path().filename() != folder_.filename()) others.push_back(entry.path());
  }
  for (const std::filesystem::path& other : others) std::filesystem::remove_all(other, ignored);
  if (shard_.count == 1) std::filesystem::remove(folder_.parent_path(), ignored);
}

bool ShardMarks::has(const std::string& name) const {
  std::error_code ignored;
  return std::filesystem::exists(folder_ / name, ignored);
}

void ShardMarks::add(const std::string& name) const { const std::ofstream mark(folder_ / name); }

}  // namespace crosstown::batch
