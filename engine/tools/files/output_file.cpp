#include "files/output_file.hpp"

#include <array>
#include <deque>
#include <map>
#include <mutex>
#include <set>
#include <utility>

#include "core/error.hpp"
#include "core/platform/file_claim.hpp"
#include "core/platform/file_lock.hpp"
#include "core/platform/file_system.hpp"
#include "files/dead_drafts.hpp"
#include "files/inputs.hpp"

namespace crosstown::tools {
namespace {

namespace fs = std::filesystem;

struct Draft {
  fs::path path;
  platform::FileClaim claim;
};

struct Drafts {
  std::mutex mutex;
  std::map<fs::path, Draft> by_target;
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

bool copy_into(const fs::path& from, const fs::path& to) {
  return platform::overwrite_file(to, Assets().read_start(from, fs::file_size(from)));
}

}  // namespace

OutputFile::OutputFile(fs::path name, HardLinks links) : name_(std::move(name)), links_(links) {
  refuse_an_input();
  std::error_code ignored;
  const fs::file_status earlier = fs::status(name_, ignored);
  if (name_ == standard_stream) {
    stream_ = platform::open_standard_output();
  } else if (fs::exists(earlier) && !fs::is_regular_file(earlier)) {
    stream_ = platform::open_output(name_, platform::Opening::from_the_start);
  } else if (platform::may_write(name_) || errno == ENOENT) {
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
  platform::remove_file(draft_);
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
  remove_dead_drafts(target_.parent_path());
  const std::scoped_lock lock(drafts().mutex);
  const auto [entry, is_new] = drafts().by_target.try_emplace(target_);
  if (!is_new) fail("{} would be two outputs of this run; choose another name", in_quotes(name_.string()));
  Draft& draft = entry->second;
  draft.path = target_.parent_path() / new_draft_name();
  stream_ = draft.claim.create(draft.path);
  if (stream_ != nullptr) {
    draft_ = draft.path;
  } else {
    drafts().by_target.erase(entry);
  }
}

void OutputFile::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) fail_to_write();
}

const fs::path& OutputFile::draft() const {
  if (std::fflush(stream_) != 0) fail_to_write();
  return draft_;
}

void OutputFile::lend_draft(const std::function<void(const fs::path&)>& writer) {
  if (draft_.empty()) return writer(draft_);
  if (std::fclose(std::exchange(stream_, nullptr)) != 0) fail_to_write();
  writer(draft_);
  stream_ = platform::open_output(draft_, platform::Opening::at_the_end);
  if (stream_ == nullptr) fail_to_write();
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
  std::deque<platform::FileLock> turns;
  for (const fs::path& folder : folders)
    turns.emplace_back(folder / ".crosstown.lock", platform::FileLock::Found::is_a_dead_runs);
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
  if (links_ == HardLinks::get_the_new_file && platform::has_other_hard_links(target_))
    return copy_into(draft_, target_) && platform::remove_file(draft_);
  return platform::replace_file(draft_, target_);
}

void OutputFile::abandon_all() {
  drafts().mutex.lock();
  for (const auto& [target, draft] : drafts().by_target) platform::remove_file(draft.path);
}

void make_folder(const fs::path& folder) {
  std::error_code fault;
  fs::create_directories(folder, fault);
  if (fault) fail("cannot make the folder {}: {}", in_quotes(folder.string()), fault.message());
}

}  // namespace crosstown::tools
