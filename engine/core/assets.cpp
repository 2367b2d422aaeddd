#include "core/assets.hpp"

#include <xxhash.h>
#include <algorithm>
#include <array>
#include <fstream>
#include <mutex>
#include <set>
#include <tuple>
#include <typeinfo>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/platform/file_system.hpp"
#include "core/random.hpp"

namespace crosstown {

namespace {

/// By path, seed, first byte and length.
using Hashes = std::map<std::tuple<Assets::Path, std::uint64_t, std::int64_t, std::int64_t>,
                        std::pair<FileStamp, std::uint64_t>>;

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

bool is_in_memory(const ByteSource& file) {
  const SharedSource example = source_of(std::string());
  const ByteSource& in_memory = *example;
  return typeid(file) == typeid(in_memory);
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
  /// For the record and the files that are held, too. Nothing slow is done under it.
  std::mutex mutex;
  std::map<std::uint64_t, std::weak_ptr<const void>> shared;
  std::size_t sweeps_at = 0;
  std::vector<std::weak_ptr<Mount>> mounts;
  /// Of the files on the disk.
  Hashes hashes;
};

struct Assets::Mount {
  struct Known {
    std::weak_ptr<const ByteSource> file;
    std::optional<FileStamp> stamp;
  };

  static FileStamp stamp_for(const ByteSource& file) {
    return {file.version(), static_cast<std::uintmax_t>(file.size())};
  }

  bool is_one_file() const { return !root.empty() && !root.ends_with('/'); }

  bool holds(const Path& path) const {
    if (root.empty()) return !path.has_root_path();
    return is_one_file() ? path.generic_string() == root : path.generic_string().starts_with(root);
  }

  std::string name_of(const Path& path) const {
    const std::string whole = path.generic_string();
    return Path(whole.substr(std::min(whole.size(), root.size()))).lexically_normal().generic_string();
  }

  /// Null if there is no such file. One that has not changed stays the one that others hold.
  SharedSource file_at(const Path& path, bool asks_again) {
    const std::string name = name_of(path);
    const std::scoped_lock opening(mutex);
    Known entry = known[name];
    SharedSource held = entry.file.lock();
    if (held != nullptr && !asks_again) return held;
    SharedSource file = opener(name);
    const auto stamp = file != nullptr && held != nullptr ? std::optional(stamp_for(*file)) : std::nullopt;
    if (stamp && stamp == entry.stamp) return held;
    known[name] = {file, stamp};
    const std::scoped_lock listing(listing_mutex);
    std::erase_if(in_memory, [](const auto& one) { return one.expired(); });
    if (file != nullptr && is_in_memory(*file)) in_memory.push_back(file);
    return file;
  }

  FileStamp stamp_at(const Path& path, const SharedSource& file) {
    if (file == nullptr) return {};
    const std::scoped_lock lock(mutex);
    Known& entry = known[name_of(path)];
    if (entry.file.lock() != file) return stamp_for(*file);
    if (!entry.stamp) entry.stamp = stamp_for(*file);
    return *entry.stamp;
  }

  /// A folder's ends in /.
  std::string root;
  Opener opener;
  Contents contents = Contents::fixed;
  std::mutex mutex;
  std::map<std::string, Known> known;
  /// Under the mutex of the store.
  Hashes hashes;
  /// Apart from the rest, so that counting them never waits for the opener.
  std::mutex listing_mutex;
  std::vector<std::weak_ptr<const ByteSource>> in_memory;
};

Assets::Assets(void (*watch)(const Path&)) : store_(std::make_shared<Store>()) { store_->watch = watch; }

// One that is wholly hidden is left out, or a file that is edited again and again would keep every version.
Assets Assets::with_mount(std::string root, Opener opener, Contents contents) const {
  const std::shared_ptr<Mount> mount(new Mount{std::move(root), std::move(opener), contents});
  Mounts mounts{mount};
  std::ranges::copy_if(*mounts_, std::back_inserter(mounts),
                       [&](const auto& other) { return other->root != mount->root; });
  std::stable_partition(mounts.begin(), mounts.end(), [](const auto& one) { return one->is_one_file(); });
  Assets copy = apart();
  copy.mounts_ = std::make_shared<Mounts>(std::move(mounts));
  const std::scoped_lock lock(store_->mutex);
  std::erase_if(store_->mounts, [](const auto& one) { return one.expired(); });
  store_->mounts.push_back(mount);
  return copy;
}

Assets Assets::mounted(const Path& root, Opener opener, Contents contents) const {
  return with_mount((root / "").generic_string(), std::move(opener), contents);
}

Assets Assets::with_file(const Path& path, std::string bytes) const {
  const auto open = [file = source_of(std::move(bytes))](const std::string& /*name*/) { return file; };
  return with_mount(path.generic_string(), open, Contents::fixed);
}

Assets::Mount* Assets::mount_of(const Path& path) const {
  const auto found = std::ranges::find_if(*mounts_, [&](const auto& mount) { return mount->holds(path); });
  return found != mounts_->end() ? found->get() : nullptr;
}

SharedSource Assets::hold(Mount& mount, const Path& path, bool asks_again) const {
  SharedSource file = mount.file_at(path, asks_again);
  SharedSource replaced = file;
  const std::scoped_lock lock(store_->mutex);
  std::swap((*held_)[path], replaced);
  return file;
}

Assets Assets::apart() const {
  Assets copy = *this;
  copy.held_ = std::make_shared<Files>();
  return copy;
}

void Assets::let_go_of_files() const {
  Files leaving;
  const std::scoped_lock lock(store_->mutex);
  std::swap(*held_, leaving);
}

std::int64_t Assets::bytes_held() const {
  std::unique_lock lock(store_->mutex);
  const std::vector<std::weak_ptr<Mount>> mounts = store_->mounts;
  lock.unlock();
  std::set<SharedSource> files;
  for (const std::weak_ptr<Mount>& one : mounts) {
    const std::shared_ptr<Mount> mount = one.lock();
    if (mount == nullptr) continue;
    const std::scoped_lock listing(mount->listing_mutex);
    for (const auto& file : mount->in_memory) files.insert(file.lock());
  }
  std::int64_t bytes = 0;
  for (const SharedSource& file : files) bytes += file != nullptr ? file->size() : 0;
  return bytes;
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
  SharedSource file = hold(*mount, path);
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
  Mount* const mount = mount_of(path);
  std::unique_lock lock(store_->mutex);
  auto& known = (mount != nullptr ? mount->hashes : store_->hashes)[{path, seed, from, most}];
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
    const SharedSource file = hold(*mount, path);
    return file != nullptr ? std::optional<std::uintmax_t>(file->size()) : std::nullopt;
  }
  return is_regular_file(path, is_missing) ? std::optional(stamp_of(path).size) : std::nullopt;
}

FileStamp Assets::stamp_of(const Path& path) const {
  if (Mount* const mount = mount_of(path)) return mount->stamp_at(path, hold(*mount, path));
  const auto identity = platform::identity_of(path);
  std::error_code has_gone;
  return identity ? FileStamp{identity->second, file_size(path, has_gone), last_write_time(path, has_gone)}
                  : FileStamp{};
}

Assets Assets::with_new_record() const {
  Assets copy = apart();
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
           return file.second != (mount != nullptr
                                      ? mount->stamp_at(file.first, hold(*mount, file.first, asks_readers))
                                      : stamp_of(file.first));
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
