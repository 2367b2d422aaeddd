#include "files/inputs.hpp"

#include <mutex>

#include "core/platform/file_system.hpp"

namespace crosstown::tools {

namespace {

std::mutex inputs_mutex;
std::map<platform::FileIdentity, std::filesystem::path> input_names;

}  // namespace

Assets inputs() {
  return Assets([](const std::filesystem::path& path) {
    const std::scoped_lock lock(inputs_mutex);
    if (const auto identity = platform::identity_of(path)) input_names[*identity] = path;
  });
}

// The system gives the identity of a deleted file to a new one, so the old name must still lead there.
std::optional<std::filesystem::path> name_as_input(const std::filesystem::path& path) {
  const std::scoped_lock lock(inputs_mutex);
  const auto identity = platform::identity_of(path);
  const auto found = identity ? input_names.find(*identity) : input_names.end();
  if (found == input_names.end() || platform::identity_of(found->second) != identity) return std::nullopt;
  return found->second;
}

}  // namespace crosstown::tools
