#include "editor/pack.hpp"

#include <limits>

#include "core/files.hpp"
#include "scenario/scenario.hpp"

namespace crosstown::tools {

Pack pack_of(const std::string& scenario, const std::vector<std::string>& later, const Warn& warn) {
  namespace fs = std::filesystem;
  // From a relative path, a whole one in the scenario shows as such.
  if (const fs::path given = scenario;
      given.is_absolute() && fs::proximate(given.parent_path()).is_relative())
    return pack_of((fs::proximate(given.parent_path()) / given.filename()).string(), later, warn);
  StampedFiles files;
  const fs::path folder = fs::path(scenario).parent_path();
  note_inputs(files, [&] {
    scenario::load(scenario, {}, warn);
    for (const std::string& name : later) scenario::load((folder / name).string(), {}, warn);
  });
  if (!files.contains(scenario)) fail("{} is built in, so it needs no pack", in_quotes(scenario));
  if (fs::path(scenario).extension() == pack_extension) fail("{} is a pack already", in_quotes(scenario));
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
        read_start_of(path, std::numeric_limits<std::size_t>::max());
  }
  return pack;
}

}  // namespace crosstown::tools
