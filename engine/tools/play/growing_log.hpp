// An event log that is whole after every addition, so that a crash loses nothing that it has been given.
#pragma once

#include <filesystem>
#include <fstream>

#include "files/output_file.hpp"
#include "runtime/inbox.hpp"

namespace crosstown::tools {

class GrowingLog {
 public:
  /// Throws an Error at once if it cannot be written. An earlier file stays until the first addition.
  explicit GrowingLog(const std::filesystem::path& name) : first_(name) {}

  /// `header` is the same each time.
  void add(const events::LogHeader& header, const runtime::Heard& heard);
  const std::filesystem::path& name() const { return first_.name(); }

 private:
  void write_at(std::size_t place, std::string_view bytes);

  OutputFile first_;
  std::fstream file_;
  std::size_t header_bytes_ = 0;
  /// The last line is always an end, which the next addition writes over.
  std::size_t end_at_ = 0;
};

}  // namespace crosstown::tools
