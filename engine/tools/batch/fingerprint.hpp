// A hash of several texts and files, in order.
#pragma once

#include <fmt/format.h>
#include <xxhash.h>
#include <cstdint>
#include <filesystem>
#include <string>

#include "core/files.hpp"

namespace crosstown::batch {

class Fingerprint {
 public:
  void add(std::string_view bytes) { hash_ = XXH3_64bits_withSeed(bytes.data(), bytes.size(), hash_); }

  void add_file(const std::filesystem::path& path) {
    const std::unique_ptr<std::istream> stream = open_asset(path);
    std::istream& file = *stream;
    for (std::string block(1 << 16, 0); file.read(block.data(), std::ssize(block)).gcount() > 0;)
      add(std::string_view(block).substr(0, file.gcount()));
  }

  std::string text() const { return fmt::format("{:016x}", hash_); }

 private:
  std::uint64_t hash_ = 0;
};

}  // namespace crosstown::batch
