#include "core/assets.hpp"

#include <xxhash.h>
#include <algorithm>
#include <array>
#include <fstream>
#include <mutex>
#include <tuple>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/platform/file_system.hpp"
#include "core/random.hpp"

namespace crosstown {

namespace {

[[noreturn]] void fail_to_read(const Assets::Path& path, std::string_view reason) {
  fail("cannot read {}: {}", in_quotes(path.string()), reason);
}

void for_each_block(std::istream& file, const Assets::Path& path, std::uint64_t most, const auto& take) {
  std::array<char, 1 << 16> block{};
  for (; file && most > 0; most -= file.gcount()) {
    at_place({"cannot read " + in_quotes(path.string())}, [&] {
      file.read(block.data(), static_cast<std::streamsize>(std::min<std::uint64_t>(block.size(), most)));
    });
    if (file.gcount() > 0) take(std::string_view(block.data(), file.gcount()));
  }
  if (file.bad()) fail_to_read(path, system_reason());
}

}  // namespace

std::uint64_t checksum(std::string_view bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::uint64_t stored_checksum(std::string_view bytes, std::int64_t version) {
  return version == 1 ? Rng(0, bytes).next() : checksum(bytes);
}

struct Assets::Store {
  void (*watch)(const Path&) = nullptr;
  /// For the record too. Nothing slow is done under it.
  std::mutex mutex;
  std::map<std::uint64_t, std::weak_ptr<const void>> shared;
  std::size_t sweeps_at = 0;
  std::map<std::tuple<Path, std::uint64_t, std::int64_t, std::int64_t>, std::pair<FileStamp, std::uint64_t>>
      hashes;
};

struct Assets::Mount {
  bool holds(const Path& path) const {
    if (root.empty()) return !path.has_root_path();
    return root.ends_with('/') ? path.generic_string().starts_with(root) : path.generic_string() == root;
  }

  /// Null if there is no such file.
  SharedSource file_at(const Path& path, bool asks_again = false) {
    const std::string whole = path.generic_string();
    const std::string name =
        Path(whole.substr(std::min(whole.size(), root.size()))).lexically_normal().generic_string();
    const std::scoped_lock lock(mutex);
    SharedSource& file = kept[name];
    if (file == nullptr || asks_again) file = opener(name);
    return file;
  }

  FileStamp stamp_at(const Path& path, bool asks_again = false) {
    const SharedSource file = file_at(path, asks_again);
    if (file == nullptr) return {};
    const std::scoped_lock lock(mutex);
    auto& known = stamps[path];
    if (known.first != file) known = {file, {file->version(), static_cast<std::uintmax_t>(file->size())}};
    return known.second;
  }

  /// A folder's ends in /.
  std::string root;
  Opener opener;
  Contents contents = Contents::fixed;
  std::shared_ptr<Mount> beneath;
  std::mutex mutex;
  /// A bank is opened for each of its samples, and perhaps on a thread where the reader must not be called.
  std::map<std::string, SharedSource> kept;
  std::map<Path, std::pair<SharedSource, FileStamp>> stamps;
};

Assets::Assets(void (*watch)(const Path&)) : store_(std::make_shared<Store>()) { store_->watch = watch; }

Assets Assets::mounted(const Path& root, Opener opener, Contents contents) const {
  Assets copy = *this;
  copy.mounts_.reset(new Mount{(root / "").generic_string(), std::move(opener), contents, mounts_});
  return copy;
}

Assets Assets::with_file(const Path& path, std::string bytes) const {
  Assets copy =
      mounted(path, [file = source_of(std::move(bytes))](const std::string& /*name*/) { return file; });
  copy.mounts_->root.pop_back();
  return copy;
}

Assets::Mount* Assets::mount_of(const Path& path) const {
  Mount* mount = mounts_.get();
  while (mount != nullptr && !mount->holds(path)) mount = mount->beneath.get();
  return mount;
}

bool Assets::has_mounted(const Path& root) const {
  const Mount* const mount = mount_of(root / "");
  return mount != nullptr && mount->root == (root / "").generic_string();
}

std::unique_ptr<std::istream> Assets::open(const Path& path) const {
  if (mount_of(path) != nullptr) return stream_of(source(path));
  record(path);
  auto file = std::make_unique<std::ifstream>(platform::open_input(path));
  if (!*file) fail_to_read(path, system_reason());
  return file;
}

SharedSource Assets::source(const Path& path) const {
  Mount* const mount = mount_of(path);
  if (mount == nullptr) {
    std::unique_ptr<std::istream> file = open(path);
    return at_place({"cannot read " + in_quotes(path.string())}, [&] { return source_of(std::move(file)); });
  }
  record(path);
  SharedSource file = mount->file_at(path);
  if (file == nullptr) fail_to_read(path, "there is no such file");
  return file;
}

std::string Assets::read_start(const Path& path, std::size_t most) const {
  std::string bytes;
  for_each_block(*open(path), path, most, [&](std::string_view block) { bytes += block; });
  return bytes;
}

std::string Assets::read_whole(const Path& path) const {
  if (size_of(path) > limits::whole_file_bytes)
    fail("{} is past the limit of 2 GiB", in_quotes(path.string()));
  return read_start(path, limits::whole_file_bytes);
}

std::uint64_t Assets::hash_of(const Path& path, std::uint64_t seed, std::int64_t from,
                              std::int64_t most) const {
  record(path);
  const FileStamp stamp = stamp_of(path);
  std::unique_lock lock(store_->mutex);
  auto& known = store_->hashes[{path, seed, from, most}];
  if (known.first == stamp && stamp != FileStamp{}) return known.second;
  lock.unlock();
  std::uint64_t hash = seed;
  const std::unique_ptr<std::istream> file = open(path);
  for_each_block(file->seekg(from), path, most,
                 [&](std::string_view block) { hash = checksum(block, hash); });
  lock.lock();
  known = {stamp, hash};
  return hash;
}

std::optional<std::uintmax_t> Assets::size_of(const Path& path) const {
  std::error_code is_missing;
  if (Mount* const mount = mount_of(path)) {
    const SharedSource file = mount->file_at(path);
    return file != nullptr ? std::optional<std::uintmax_t>(file->size()) : std::nullopt;
  }
  return is_regular_file(path, is_missing) ? std::optional(stamp_of(path).size) : std::nullopt;
}

FileStamp Assets::stamp_of(const Path& path) const {
  if (Mount* const mount = mount_of(path)) return mount->stamp_at(path);
  const auto identity = platform::identity_of(path);
  std::error_code has_gone;
  return identity ? FileStamp{identity->second, file_size(path, has_gone), last_write_time(path, has_gone)}
                  : FileStamp{};
}

Assets Assets::with_new_record() const {
  Assets copy = *this;
  copy.record_ = std::make_shared<StampedFiles>();
  return copy;
}

void Assets::record(const Path& path) const {
  const Mount* const mount = mount_of(path);
  if (mount == nullptr && store_->watch != nullptr) store_->watch(path);
  if (record_ == nullptr || (mount != nullptr && mount->contents == Contents::fixed)) return;
  const FileStamp stamp = stamp_of(path);
  const std::scoped_lock lock(store_->mutex);
  record_->emplace(path, stamp);
}

StampedFiles Assets::recorded() const {
  const std::scoped_lock lock(store_->mutex);
  return record_ != nullptr ? *record_ : StampedFiles{};
}

bool Assets::has_changed(bool asks_readers) const {
  const StampedFiles files = recorded();
  return std::ranges::count_if(files, [&](const auto& file) {
           Mount* const mount = mount_of(file.first);
           return file.second !=
                  (mount != nullptr ? mount->stamp_at(file.first, asks_readers) : stamp_of(file.first));
         }) > 0;
}

// Two threads may both make it, and then the first is kept.
Assets::Shared Assets::share_any(std::uint64_t content, const std::function<Shared()>& make) const {
  std::unique_lock lock(store_->mutex);
  if (Shared held = store_->shared[content].lock()) return held;
  lock.unlock();
  Shared made = make();
  lock.lock();
  if (Shared held = store_->shared[content].lock()) return held;
  store_->shared[content] = made;
  if (store_->shared.size() > store_->sweeps_at) {
    std::erase_if(store_->shared, [](const auto& entry) { return entry.second.expired(); });
    store_->sweeps_at = 2 * store_->shared.size();
  }
  return made;
}

}  // namespace crosstown
