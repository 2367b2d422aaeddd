// A file that is not on the disk as itself, and can be read in any part, from any thread.
#pragma once

#include <cstdint>
#include <istream>
#include <memory>
#include <span>
#include <string>

namespace crosstown {

class ByteSource {
 public:
  /// Streams ask for one whole block at a time.
  static constexpr std::int64_t block_bytes = 1 << 16;

  virtual ~ByteSource() = default;

  virtual std::int64_t size() const = 0;
  /// Fills all of `bytes`, which lie within the size, or throws an Error.
  virtual void read(std::int64_t from, std::span<char> bytes) const = 0;
  /// Tells one version of the file from another. Of a large one, it takes in only the first block.
  virtual std::uint64_t version() const;

  /// It is short only at the end.
  std::string bytes_at(std::int64_t from, std::int64_t most) const;
};

using SharedSource = std::shared_ptr<const ByteSource>;

SharedSource source_of(std::string bytes);
/// `file` must be able to seek.
SharedSource source_of(std::unique_ptr<std::istream> file);
SharedSource part_of(SharedSource whole, std::int64_t from, std::int64_t size);

/// Reading it throws whatever the source does.
std::unique_ptr<std::istream> stream_of(SharedSource source);

}  // namespace crosstown
