// Files that are not on a disk. While an archive lives, any path under its root is read from it, on any
// thread, so the readers of scenarios and sounds need know nothing of it.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

namespace crosstown {

class Archive {
 public:
  /// Gives the bytes of a path from the root, with / between its parts, or nothing if there is no such file.
  using Reader = std::function<std::optional<std::string>(const std::string& path)>;
  using Bytes = std::shared_ptr<const std::string>;
  enum class Contents { fixed, may_change };

  /// `label` begins the root, so that a message says where a file is from.
  static std::shared_ptr<Archive> mount(std::string_view label, Reader reader, Contents contents);
  /// Null for a path on the disk.
  static std::shared_ptr<Archive> holding(const std::filesystem::path& path);

  Archive(std::string root, Reader reader, Contents contents)
      : root_(std::move(root)), reader_(std::move(reader)), contents_(contents) {}
  std::filesystem::path root() const { return root_; }
  /// Null if it is missing. Each file is asked for once and kept, since a bank is opened for each of its
  /// samples.
  Bytes bytes_of(const std::filesystem::path& path);
  /// Asks the reader once more, if the file may have changed.
  void read_again(const std::filesystem::path& path);
  /// How often the file has been found changed.
  std::uintmax_t version_of(const std::filesystem::path& path);

 private:
  std::string name_of(const std::filesystem::path& path) const;

  std::string root_;
  Reader reader_;
  Contents contents_;
  std::mutex mutex_;
  std::map<std::string, Bytes> kept_;
  std::map<std::string, std::uintmax_t> versions_;
};

// A pack is one file that holds a scenario and all that it reads.

inline constexpr std::string_view pack_extension = ".crosstown";

struct Pack {
  /// The path of the scenario among the files.
  std::string scenario;
  std::map<std::string, std::string> files;
};

/// The start of a path that names a pack, or a file inside one. Empty for any other.
std::filesystem::path pack_in(const std::filesystem::path& path);
std::string bytes_of(const Pack& pack);
bool is_a_pack(std::string_view bytes);

/// An archive, and the file in it that was asked for.
struct Mounted {
  std::shared_ptr<Archive> archive;
  std::filesystem::path path;
};

/// Throws an Error for a damaged pack.
Mounted mount_pack(std::string_view label, std::string_view bytes);

}  // namespace crosstown
