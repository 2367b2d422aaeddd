#include "pipeline/output_file.hpp"

#include <unistd.h>

#include <mutex>
#include <random>
#include <set>
#include <utility>

#include "core/error.hpp"

namespace crosstown::pipeline {
namespace {

namespace fs = std::filesystem;

struct Partials {
  std::mutex mutex;
  std::set<fs::path> paths;
};

/// Never destroyed, since a signal may come while the process exits.
Partials& partials() {
  static auto* const all = new Partials;
  return *all;
}

}  // namespace

OutputFile::OutputFile(fs::path name) : name_(std::move(name)) {
  std::error_code ignored;
  const fs::file_status earlier = fs::status(name_, ignored);
  if (name_ == standard_stream) {
    stream_ = fdopen(dup(STDOUT_FILENO), "wb");
  } else if (fs::exists(earlier) && !fs::is_regular_file(earlier)) {
    stream_ = std::fopen(name_.c_str(), "wb");
  } else if (access(name_.c_str(), W_OK) == 0 || errno == ENOENT) {
    target_ = fs::exists(earlier) ? fs::canonical(name_) : name_;
    open_partial();
  }
  if (stream_ == nullptr) fail_to_write();
  if (fs::is_regular_file(earlier)) fs::permissions(partial_, earlier.permissions(), ignored);
}

OutputFile::~OutputFile() {
  if (stream_ != nullptr) std::fclose(stream_);
  const std::scoped_lock lock(partials().mutex);
  if (partials().paths.erase(partial_) > 0) unlink(partial_.c_str());
}

void OutputFile::open_partial() {
  partial_ =
      target_.parent_path() / fmt::format(".crosstown-{}-{:08x}.part", getpid(), std::random_device{}());
  const std::scoped_lock lock(partials().mutex);
  stream_ = std::fopen(partial_.c_str(), "wbx");
  if (stream_ != nullptr) partials().paths.insert(partial_);
}

void OutputFile::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) fail_to_write();
}

void OutputFile::fail_to_write() const {
  const std::string reason = errno == ENOENT ? "its folder does not exist" : system_reason();
  fail("cannot write {}: {}", name_ == standard_stream ? "standard output" : in_quotes(name_.string()),
       reason);
}

void OutputFile::commit(std::span<OutputFile* const> files) {
  for (OutputFile* file : files) {
    if (std::fclose(std::exchange(file->stream_, nullptr)) != 0) file->fail_to_write();
  }
  const std::scoped_lock lock(partials().mutex);
  for (OutputFile* file : files) {
    if (file->partial_.empty()) continue;
    if (std::rename(file->partial_.c_str(), file->target_.c_str()) != 0) file->fail_to_write();
    partials().paths.erase(file->partial_);
  }
}

void OutputFile::abandon_all() {
  partials().mutex.lock();
  for (const fs::path& path : partials().paths) unlink(path.c_str());
}

}  // namespace crosstown::pipeline
