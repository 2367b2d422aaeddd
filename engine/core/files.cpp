#include "core/files.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <mutex>
#include <utility>

#include "core/archive.hpp"
#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/platform/file_system.hpp"

namespace crosstown {
namespace {

namespace fs = std::filesystem;

using platform::FileIdentity;
using platform::identity_of;

struct Inputs {
  std::mutex mutex;
  std::map<FileIdentity, fs::path> names;
};

Inputs& inputs() {
  static Inputs all;
  return all;
}

/// Reads bytes where they lie, as a string stream cannot.
class SharedBytesStream final : private std::streambuf, public std::istream {
 public:
  explicit SharedBytesStream(Archive::Bytes bytes) : std::istream(this), bytes_(std::move(bytes)) {
    go_to(0);
  }

 private:
  std::streampos seekoff(std::streamoff offset, seekdir from, openmode /*which*/) override {
    return go_to(offset + (from == beg ? 0 : (from == cur ? gptr() : egptr()) - eback()));
  }
  std::streampos seekpos(std::streampos place, openmode /*which*/) override { return go_to(place); }

  std::streampos go_to(std::streamoff place) {
    if (place < 0 || place > std::ssize(*bytes_)) return -1;
    char* const first = const_cast<char*>(bytes_->data());  // NOLINT(*-const-cast): it is only read.
    setg(first, first + place, first + bytes_->size());
    return place;
  }

  Archive::Bytes bytes_;
};

StampedFiles*& noted_inputs() {
  thread_local StampedFiles* files = nullptr;
  return files;
}

void note_input(const fs::path& path) {
  if (StampedFiles* files = noted_inputs(); files != nullptr && !files->contains(path))
    files->emplace(path, stamp_of(path));
}

[[noreturn]] void fail_to_open(const fs::path& path) {
  fail("cannot read {}: {}", in_quotes(path.string()), system_reason());
}

}  // namespace

std::ifstream open_to_read(const fs::path& path, Reading why) {
  if (why == Reading::as_input) remember_input(path);
  std::ifstream file = platform::open_input(path);
  if (!file) fail_to_open(path);
  return file;
}

std::unique_ptr<std::istream> open_asset(const fs::path& path, Reading why) {
  const std::shared_ptr<Archive> archive = Archive::holding(path);
  if (archive == nullptr) return std::make_unique<std::ifstream>(open_to_read(path, why));
  note_input(path);
  Archive::Bytes bytes = archive->bytes_of(path);
  if (bytes == nullptr) fail("cannot read {}: there is no such file", in_quotes(path.string()));
  return std::make_unique<SharedBytesStream>(std::move(bytes));
}

std::optional<std::uintmax_t> size_of_asset(const fs::path& path) {
  if (const std::shared_ptr<Archive> archive = Archive::holding(path)) {
    const Archive::Bytes bytes = archive->bytes_of(path);
    return bytes != nullptr ? std::optional<std::uintmax_t>(bytes->size()) : std::nullopt;
  }
  std::error_code is_missing;
  return fs::is_regular_file(path, is_missing) ? std::optional(fs::file_size(path, is_missing))
                                               : std::nullopt;
}

std::string read_start_of(const fs::path& path, std::size_t most, Reading why) {
  const std::unique_ptr<std::istream> stream = open_asset(path, why);
  std::istream& file = *stream;
  std::string bytes;
  std::array<char, 1 << 16> block{};
  while (file && bytes.size() < most) {
    file.read(block.data(), static_cast<std::streamsize>(std::min(block.size(), most - bytes.size())));
    bytes.append(block.data(), file.gcount());
  }
  if (file.bad()) fail_to_open(path);
  return bytes;
}

std::string read_whole(const fs::path& path, Reading why) {
  if (size_of_asset(path) > limits::whole_file_bytes)
    fail("{} is past the limit of 2 GiB", in_quotes(path.string()));
  return read_start_of(path, limits::whole_file_bytes, why);
}

FileStamp stamp_of(const fs::path& path) {
  if (const std::shared_ptr<Archive> archive = Archive::holding(path)) return {archive->version_of(path)};
  const auto identity = identity_of(path);
  if (!identity) return {};
  std::error_code has_gone;
  return {identity->second, fs::file_size(path, has_gone), fs::last_write_time(path, has_gone)};
}

bool has_changed(const StampedFiles& files) {
  for (const auto& file : files) {
    if (const std::shared_ptr<Archive> archive = Archive::holding(file.first))
      archive->read_again(file.first);
  }
  return std::ranges::any_of(files, [](const auto& file) { return stamp_of(file.first) != file.second; });
}

void note_inputs(StampedFiles& files, const std::function<void()>& work) {
  const auto restore = [](StampedFiles** outer) { noted_inputs() = *outer; };
  StampedFiles* outer = std::exchange(noted_inputs(), &files);
  const std::unique_ptr<StampedFiles*, decltype(restore)> guard(&outer, restore);
  work();
}

void remember_input(const fs::path& path) {
  note_input(path);
  const std::scoped_lock lock(inputs().mutex);
  if (const auto identity = identity_of(path)) inputs().names[*identity] = path;
}

// The system gives the identity of a deleted file to a new one, so the old name must still lead there.
std::optional<fs::path> name_as_input(const fs::path& path) {
  const std::scoped_lock lock(inputs().mutex);
  const auto identity = identity_of(path);
  const auto found = identity ? inputs().names.find(*identity) : inputs().names.end();
  if (found == inputs().names.end() || identity_of(found->second) != identity) return std::nullopt;
  return found->second;
}

}  // namespace crosstown
