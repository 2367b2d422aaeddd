#include "core/files.hpp"

#include <array>
#include <fstream>

#include "core/error.hpp"

namespace crosstown {

std::string read_start_of(const std::filesystem::path& path, std::size_t most) {
  std::ifstream file(path, std::ios::binary);
  std::string bytes;
  std::array<char, 1 << 16> block{};
  while (file && bytes.size() < most) {
    file.read(block.data(), static_cast<std::streamsize>(std::min(block.size(), most - bytes.size())));
    bytes.append(block.data(), file.gcount());
  }
  if (!file.is_open() || file.bad()) fail("cannot read {}: {}", in_quotes(path.string()), system_reason());
  return bytes;
}

}  // namespace crosstown
