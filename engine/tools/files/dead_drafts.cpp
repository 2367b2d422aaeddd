#include "files/dead_drafts.hpp"

#include <fmt/format.h>

#include <chrono>
#include <cstdio>
#include <mutex>
#include <optional>
#include <random>
#include <set>

#include "core/platform/file_claim.hpp"
#include "core/platform/process.hpp"
#include "files/inputs.hpp"

namespace crosstown::tools {
namespace {

namespace fs = std::filesystem;

/// The id of the process that made it. Empty if the name is not that of a draft.
std::optional<int> maker_of(const fs::path& path) {
  const std::string name = path.filename().string();
  int maker = 0;
  unsigned tag = 0;
  // NOLINTNEXTLINE(cert-err34-c): the widths keep each number in range.
  const bool is_draft = std::sscanf(name.c_str(), ".crosstown-%9d-%8x", &maker, &tag) == 2 && maker > 0 &&
                        name == fmt::format(".crosstown-{}-{:08x}.part", maker, tag);
  return is_draft ? std::optional(maker) : std::nullopt;
}

// The lack of a claim proves nothing on a shared disk, nor while a process has the maker's id, since a run
// may close its draft for a moment. Then only time can tell. Our own id is an earlier run's, as it is in
// each new container.
bool is_dead_unless_claimed(const fs::path& draft, int maker) {
  const bool may_be_running = maker != platform::process_id() && platform::is_running(maker);
  if (!may_be_running && platform::is_on_a_local_disk(draft)) return true;
  std::error_code has_gone;
  const fs::file_time_type written = fs::last_write_time(draft, has_gone);
  return !has_gone && fs::file_time_type::clock::now() - written > std::chrono::days(1);
}

}  // namespace

std::string new_draft_name() {
  return fmt::format(".crosstown-{}-{:08x}.part", platform::process_id(), std::random_device{}());
}

void remove_dead_drafts(const fs::path& folder) {
  static std::mutex mutex;
  static std::set<fs::path> visited;
  const std::scoped_lock lock(mutex);
  if (!visited.insert(folder).second) return;
  std::error_code fault;
  std::error_code has_gone;
  for (fs::directory_iterator entry(folder, fault), end; !fault && entry != end; entry.increment(fault)) {
    const fs::path& path = entry->path();
    const std::optional<int> maker = maker_of(path);
    if (maker && fs::is_regular_file(entry->symlink_status(has_gone)) && !name_as_input(path) &&
        is_dead_unless_claimed(path, *maker))
      platform::remove_if_unclaimed(path);
  }
}

}  // namespace crosstown::tools
