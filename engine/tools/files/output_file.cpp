#include "files/output_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <deque>
#include <map>
#include <mutex>
#include <random>
#include <set>
#include <utility>

#include "core/error.hpp"
#include "core/files.hpp"
#include "files/file_lock.hpp"

namespace crosstown::tools {
namespace {

namespace fs = std::filesystem;

struct Drafts {
  std::mutex mutex;
  std::map<fs::path, fs::path> by_target;
};

/// Never destroyed, since a signal may come while the process exits.
Drafts& drafts() {
  static auto* const all = new Drafts;
  return *all;
}

/// Unlike `canonical`, it follows a link to a file that is not there yet. The links must not form a loop.
fs::path past_links(fs::path path) {
  std::error_code ignored;
  while (fs::is_symlink(path, ignored)) path = path.parent_path() / fs::read_symlink(path);
  const fs::path folder = fs::canonical(fs::absolute(path).parent_path(), ignored);
  return folder.empty() ? path : folder / path.filename();
}

/// The room is claimed first, so that a full disk leaves the earlier text whole.
bool copy_into(const fs::path& from, const fs::path& to) {
  const std::string bytes = read_start_of(from, fs::file_size(from), Reading::to_replace);
  const auto earlier_size = static_cast<off_t>(fs::file_size(to));
  const int file = open(to.c_str(), O_RDWR | O_CLOEXEC);
  if (file < 0) return false;
  const int fault = posix_fallocate(file, 0, std::ssize(bytes));
  const bool is_copied = fault == 0 && ::write(file, bytes.data(), bytes.size()) == std::ssize(bytes);
  const bool is_cut = ftruncate(file, is_copied ? std::ssize(bytes) : earlier_size) == 0;
  const bool is_closed = close(file) == 0;
  if (fault != 0) errno = fault;
  return is_copied && is_cut && is_closed;
}

}  // namespace

OutputFile::OutputFile(fs::path name, HardLinks links) : name_(std::move(name)), links_(links) {
  refuse_an_input();
  std::error_code ignored;
  const fs::file_status earlier = fs::status(name_, ignored);
  if (name_ == standard_stream) {
    stream_ = fdopen(dup(STDOUT_FILENO), "wb");
  } else if (fs::exists(earlier) && !fs::is_regular_file(earlier)) {
    stream_ = std::fopen(name_.c_str(), "wb");
  } else if (access(name_.c_str(), W_OK) == 0 || errno == ENOENT) {
    open_draft();
  }
  if (stream_ == nullptr) fail_to_write();
  if (fs::is_regular_file(earlier)) fs::permissions(draft_, earlier.permissions(), ignored);
}

OutputFile::~OutputFile() {
  if (stream_ != nullptr) std::fclose(stream_);
  if (draft_.empty()) return;
  const std::scoped_lock lock(drafts().mutex);
  drafts().by_target.erase(target_);
  unlink(draft_.c_str());
}

void OutputFile::refuse_an_input() const {
  const auto input = name_as_input(name_ == standard_stream ? "/dev/stdout" : name_);
  if (!input) return;
  fail("cannot write {}: {}; choose another name", in_quotes(name_.string()),
       *input == name_ ? "it is an input of this run"
                       : fmt::format("it is {}, an input of this run", in_quotes(input->string())));
}

void OutputFile::open_draft() {
  target_ = past_links(name_);
  const fs::path draft =
      target_.parent_path() / fmt::format(".crosstown-{}-{:08x}.part", getpid(), std::random_device{}());
  const std::scoped_lock lock(drafts().mutex);
  if (drafts().by_target.contains(target_))
    fail("{} would be two outputs of this run; choose another name", in_quotes(name_.string()));
  stream_ = std::fopen(draft.c_str(), "wbx");
  if (stream_ != nullptr) drafts().by_target[target_] = draft_ = draft;
}

void OutputFile::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) fail_to_write();
}

const fs::path& OutputFile::draft() const {
  if (std::fflush(stream_) != 0) fail_to_write();
  return draft_;
}

void OutputFile::fail_to_write() const {
  const int fault = errno;
  const std::string name = name_ == standard_stream ? "standard output" : in_quotes(name_.string());
  if (fault == ENOENT) fail("cannot write {}: its folder does not exist", name);
  errno = fault;
  fail_to("write " + name);
}

// Inputs are looked for again, since some are opened after the outputs. Folders are locked in order, so that
// two runs cannot wait for each other. A file system that has no locks goes without.
void OutputFile::commit(std::span<OutputFile* const> files) {
  std::set<fs::path> folders;
  for (OutputFile* file : files) {
    file->refuse_an_input();
    if (std::fclose(std::exchange(file->stream_, nullptr)) != 0) file->fail_to_write();
    if (files.size() > 1 && !file->draft_.empty()) folders.insert(file->target_.parent_path());
  }
  std::deque<FileLock> turns;
  for (const fs::path& folder : folders) turns.emplace_back(folder / ".crosstown.lock");
  const std::scoped_lock lock(drafts().mutex);
  for (OutputFile* file : files) {
    if (file->draft_.empty()) continue;
    if (!file->take_name()) file->fail_to_write();
    drafts().by_target.erase(file->target_);
    file->draft_.clear();
  }
  turns.clear();
}

void OutputFile::commit() { commit(std::array{this}); }

bool OutputFile::take_name() const {
  if (links_ == HardLinks::get_the_new_file && fs::exists(target_) && fs::hard_link_count(target_) > 1)
    return copy_into(draft_, target_) && unlink(draft_.c_str()) == 0;
  return std::rename(draft_.c_str(), target_.c_str()) == 0;
}

void OutputFile::abandon_all() {
  drafts().mutex.lock();
  for (const auto& [target, draft] : drafts().by_target) unlink(draft.c_str());
}

void make_folder(const fs::path& folder) {
  std::error_code fault;
  fs::create_directories(folder, fault);
  if (fault) fail("cannot make the folder {}: {}", in_quotes(folder.string()), fault.message());
}

}  // namespace crosstown::tools
