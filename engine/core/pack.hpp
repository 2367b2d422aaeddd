// A pack is one file that holds a scenario and all that it reads.
#pragma once

#include "core/assets.hpp"

namespace crosstown {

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

/// A file, and where to find it.
struct Mounted {
  Assets assets;
  std::filesystem::path path;
};

/// Shows the pack as a folder at `root`, and gives its scenario. Damage is an Error, here or when the
/// file that has it is read.
Mounted mount_pack(const Assets& assets, const std::filesystem::path& root, const SharedSource& file);

}  // namespace crosstown
