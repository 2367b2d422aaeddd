// The store of assets. It finds and reads files, and shares by content whatever is made from them, for as
// long as anything holds that. Copies are the same store, and any thread may use one.
//
//   const auto zone = assets.share<Zone>(assets.hash_of(path), [&] { return decode(*assets.open(path)); });
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <istream>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/byte_source.hpp"

namespace crosstown {

/// XXH3, of 64 bits.
std::uint64_t checksum(std::string_view bytes, std::uint64_t seed = 0);
/// The one that a pack or a save of this version holds.
std::uint64_t stored_checksum(std::string_view bytes, std::int64_t version);

/// What tells one version of a file from the next, however it was saved. All zero if it is missing.
struct FileStamp {
  std::uintmax_t identity = 0;
  std::uintmax_t size = 0;
  std::filesystem::file_time_type written;

  friend bool operator==(const FileStamp&, const FileStamp&) = default;
};
using StampedFiles = std::map<std::filesystem::path, FileStamp>;

class Assets {
 public:
  using Path = std::filesystem::path;
  /// Gives the file at a path from its root, with / between its parts, or null if there is none.
  using Opener = std::function<SharedSource(const std::string& path)>;
  enum class Contents { fixed, may_change };

  /// A new store, over the disk. `watch` is told of each file that is asked for there.
  explicit Assets(void (*watch)(const Path&));
  Assets() : Assets(nullptr) {}

  /// A copy in which all under `root` comes from `opener`, which is not asked again for a file that is held.
  /// An empty root stands for every relative path.
  Assets mounted(const Path& root, Opener opener, Contents contents = Contents::fixed) const;
  /// The same for one file, which no folder can hide. The copy is `apart`.
  Assets with_file(const Path& path, std::string bytes) const;
  bool has_mounted(const Path& root) const;

  /// A mounted file is held by the copy that asked for it, and by all copies of that but one that is made so.
  Assets apart() const;
  bool holds_files_with(const Assets& other) const { return held_ == other.held_; }
  void let_go_of_files() const;
  /// Of the mounted files that any copy holds in memory.
  std::int64_t bytes_held() const;

  // These throw an Error that names the file and the cause.
  std::unique_ptr<std::istream> open(const Path& path) const;
  SharedSource source(const Path& path) const;
  /// Up to `most` bytes. One more than a limit is enough to refuse the file.
  std::string read_start(const Path& path, std::size_t most) const;
  /// Refuses a file that is past `limits::whole_file_bytes`.
  std::string read_whole(const Path& path) const;
  /// Of up to `most` bytes. They are read again only if the file has changed.
  std::uint64_t hash_of(const Path& path, std::uint64_t seed = 0, std::int64_t from = 0,
                        std::int64_t most = std::numeric_limits<std::int64_t>::max()) const;

  /// Empty if there is no such file.
  std::optional<std::uintmax_t> size_of(const Path& path) const;
  FileStamp stamp_of(const Path& path) const;

  /// A copy apart, which begins its own record of the files that are asked for, even those that are missing.
  Assets with_new_record() const;
  /// For a file that is named now and opened later.
  void record(const Path& path) const;
  /// Without those that cannot change.
  StampedFiles recorded() const;
  /// Whether any of them is no longer as it was. It may ask their readers again.
  bool has_changed(bool asks_readers) const;

  /// What someone already holds under this hash of its content, or else what `make` gives.
  template <class Value>
  std::shared_ptr<const Value> share(std::uint64_t content, const auto& make) const {
    const auto made = [&] { return std::make_shared<const Value>(make()); };
    return std::static_pointer_cast<const Value>(share_any(content, made));
  }

 private:
  using Shared = std::shared_ptr<const void>;
  struct Store;
  struct Mount;
  using Mounts = std::vector<std::shared_ptr<Mount>>;
  using Files = std::map<Path, SharedSource>;

  Shared share_any(std::uint64_t content, const std::function<Shared()>& make) const;
  /// Null for a file on the disk.
  Mount* mount_of(const Path& path) const;
  Assets with_mount(std::string root, Opener opener, Contents contents) const;
  /// Null if there is no such file.
  SharedSource hold(Mount& mount, const Path& path, bool asks_again = false) const;

  std::shared_ptr<Store> store_;
  /// Each hides those after it.
  std::shared_ptr<const Mounts> mounts_ = std::make_shared<Mounts>();
  /// A bank is opened for each of its samples, and perhaps on a thread where the reader must not be called.
  std::shared_ptr<Files> held_ = std::make_shared<Files>();
  /// Null unless one has been begun.
  std::shared_ptr<StampedFiles> record_;
};

}  // namespace crosstown
