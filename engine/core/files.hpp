// Reading a file whole, within a limit.
#pragma once

#include <filesystem>
#include <string>

namespace crosstown {

/// Up to `most` bytes. One more than a limit is enough to refuse the file. Throws an Error with the reason.
std::string read_start_of(const std::filesystem::path& path, std::size_t most);

}  // namespace crosstown
