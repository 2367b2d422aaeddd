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

  /// `label` begins the root, so that a message says where a file is from.
  static std::shared_ptr<Archive> mount(std::string_view label, Reader reader);
  /// Null for a path on the disk.
  static std::shared_ptr<Archive> holding(const std::filesystem::path& path);

  Archive(std::string root, Reader reader) : root_(std::move(root)), reader_(std::move(reader)) {}
  std::filesystem::path root() const { return root_; }
  /// Null if it is missing. Each file is asked for once and kept, since a bank is opened for each of its
  /// samples.
  Bytes bytes_of(const std::filesystem::path& path);

 private:
  std::string root_;
  Reader reader_;
  std::mutex mutex_;
  std::map<std::string, Bytes> kept_;
};

// A pack is one file that holds a scenario and all that it reads.

inline constexpr std::string_view pack_extension = ".crosstown";

struct Pack {
  /// The path of the scenario among the files.
  std::string scenario;
  std::map<std::string, std::string> files;
};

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
