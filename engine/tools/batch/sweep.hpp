#pragma once

// Renders scenarios over many seeds, several at a time, and sums them up.
#include <mutex>
#include <set>

#include "batch/record.hpp"
#include "batch/shard_marks.hpp"
#include "render/thread_pool.hpp"

namespace crosstown::batch {

/// Any thread may call these, one at a time.
struct SweepObserver : Messages {
  Warn error;
  std::function<void(std::size_t done, std::size_t total)> progress;
};

/// Of this shard's runs.
struct Counts {
  int made = 0;
  int kept = 0;
  int failed = 0;
};

class Sweep final : private Jobs {
 public:
  /// Loads the scenarios, and makes the folder.
  Sweep(BatchRequest request, SweepObserver observer);

  /// Makes the runs that the folder lacks. A failed one does not stop the others, but a full disk throws.
  Counts run();

  /// Writes the tables, and returns their names. Of the shards in one folder, only the first and the last to
  /// end write them, unless every record is wanted. The others read only their own records, and return no
  /// name.
  std::vector<std::filesystem::path> sum_up(bool wants_every_record);

  /// Those that summing up read.
  std::span<const Record> records() const { return records_; }

 private:
  std::size_t runs() const { return entrants_.size() * request_.seeds.size(); }
  Record blank_record(std::size_t run) const;
  std::filesystem::path audio_path(const Record& record) const;
  /// Empty unless the folder has the whole run.
  std::optional<Record> finished_record(const Record& record) const;
  Messages messages_for(const Record& record);
  void make(Record& record);
  void make_or_record_failure(Record& record);
  void run_job(int index) override;
  std::vector<Record> read_records(Shard shard) const;
  std::vector<std::filesystem::path> tabulate_every_record();
  std::vector<std::filesystem::path> write_tables() const;

  BatchRequest request_;
  SweepObserver observer_;
  std::vector<Entrant> entrants_;
  std::optional<ShardMarks> marks_;
  std::vector<std::size_t> pending_;
  std::vector<Record> records_;
  /// Guards the observer and all below.
  std::mutex mutex_;
  Counts counts_;
  std::size_t finished_ = 0;
  std::set<std::string> told_;
  /// Why the sweep has stopped.
  std::optional<std::string> no_room_;
};

}  // namespace crosstown::batch
