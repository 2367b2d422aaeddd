#include "scenario/packing.hpp"

#include "core/limits.hpp"
#include "scenario/scenario.hpp"

namespace crosstown::scenario {

Pack pack_of(const std::string& scenario, const std::vector<std::string>& later, const Warn& warn,
             const Assets& assets) {
  namespace fs = std::filesystem;
  // From a relative path, a whole one in the scenario shows as such.
  if (const fs::path given = scenario;
      given.is_absolute() && fs::proximate(given.parent_path()).is_relative())
    return pack_of((fs::proximate(given.parent_path()) / given.filename()).string(), later, warn, assets);
  const fs::path folder = fs::path(scenario).parent_path();
  load(assets, scenario, {}, warn);
  for (const std::string& name : later) load(assets, (folder / name).string(), {}, warn);
  const StampedFiles files = assets.recorded();
  if (!files.contains(scenario)) fail("{} is built in, so it needs no pack", in_quotes(scenario));
  if (fs::path(scenario).extension() == pack_extension) fail("{} is a pack already", in_quotes(scenario));
  std::uintmax_t size = 0;
  for (const auto& file : files) size += file.second.size;
  if (size > limits::whole_file_bytes)
    fail("{} reads {} MiB of files, which is past the limit of 2 GiB for a pack", in_quotes(scenario),
         size >> 20);
  const std::string home = (folder / "").generic_string();
  Pack pack{fs::path(scenario).filename().string()};
  for (const auto& file : files) {
    const std::string path = file.first.generic_string();
    if (home.empty() ? file.first.has_root_path() : !path.starts_with(home))
      fail(
          "{} is named by a whole path, which a player's machine will not have; name it by its path from the "
          "scenario",
          in_quotes(path));
    pack.files[fs::path(path.substr(home.size())).lexically_normal().generic_string()] =
        assets.read_whole(path);
  }
  return pack;
}

}  // namespace crosstown::scenario
