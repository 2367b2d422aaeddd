// Empty files by which the shards of a sweep learn that all of them have ended, without reading each other's
// records. They need no lock, which a cluster's file system may not have. A lost mark loses no run.
#pragma once

#include <filesystem>
#include <span>

#include "batch/entrant.hpp"

namespace crosstown::batch {

class ShardMarks {
 public:
  ShardMarks(const BatchRequest& request, std::span<const Entrant> entrants);

  /// True for only the first shard of this sweep to ask.
  bool claim_first() const;

  bool has_ended() const { return has(std::to_string(shard_.number)); }
  void mark_ended() const { add(std::to_string(shard_.number)); }
  /// For a shard that has runs to make, so that the tables will be out of date.
  void mark_busy() const;
  bool have_all_ended() const;

  bool are_tables_whole() const { return has(whole_tables_mark); }
  void mark_tables_whole() const { add(whole_tables_mark); }

  /// For when the tables are replaced, so that no other sweep takes them for its own.
  void forget_other_sweeps() const;

 private:
  static constexpr const char* whole_tables_mark = "whole";

  bool has(const std::string& name) const;
  void add(const std::string& name) const;

  Shard shard_;
  /// Named for the scenarios, the seeds and the count of shards.
  std::filesystem::path folder_;
};

}  // namespace crosstown::batch
