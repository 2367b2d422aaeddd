// What `play --record` leaves: an event log, and beside it a folder with a copy of the scenario's files as
// they were at each edit.
#pragma once

#include <filesystem>
#include <fstream>
#include <map>
#include <string>

#include "files/inputs.hpp"
#include "files/output_file.hpp"
#include "runtime/inbox.hpp"
#include "scenario/scenario.hpp"

namespace crosstown::tools {

/// An event log that is written through at every addition, so that a crash loses nothing that it has been
/// given.
class GrowingLog {
 public:
  /// Throws an Error at once if it cannot be written. An earlier file stays until the first addition.
  explicit GrowingLog(const std::filesystem::path& name) : first_(name) {}

  /// `header` is the same each time.
  void add(const events::LogHeader& header, std::span<const events::Event> events);
  const std::filesystem::path& name() const { return first_.name(); }

 private:
  OutputFile first_;
  std::ofstream file_;
  StringSink lines_;
  std::optional<events::LogWriter> writer_;
};

class Recording {
 public:
  /// Throws an Error at once if the log cannot be written. `scenario` is a built-in's name or a path.
  Recording(const std::filesystem::path& log, std::string scenario);

  /// Copies the files of one version. The first opens the piece, and the others are played under `label`.
  void keep(const std::string& label, const StampedFiles& files);
  /// Adds to the log what the inbox has heard since the last call.
  void catch_up(const scenario::Scenario& opening, runtime::Inbox& inbox);
  const std::filesystem::path& name() const { return log_.name(); }

 private:
  struct Copy {
    FileStamp stamp;
    std::filesystem::path path;
  };

  std::filesystem::path new_folder();
  void copy(const std::filesystem::path& file, FileStamp stamp, const std::filesystem::path& to);
  std::string name_in_log(const std::string& name) const;

  GrowingLog log_;

  std::string scenario_;
  std::filesystem::path takes_;
  int take_ = 0;
  /// The copy of the scenario's own file. Empty for a built-in.
  std::filesystem::path opening_;
  std::map<std::string, std::filesystem::path> versions_;
  std::map<std::filesystem::path, Copy> copies_;
};

/// NAME.events.jsonl with `more` added to NAME, and another ending if one is given.
std::filesystem::path log_name_with(const std::filesystem::path& log, std::string_view more,
                                    std::optional<std::string_view> ending = {});

}  // namespace crosstown::tools
