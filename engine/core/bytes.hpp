// Bytes on their way out to a file, and in from one.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/error.hpp"

namespace crosstown {

/// With the sign in the lowest bit, so that a number near 0 has few bits.
constexpr std::uint64_t zigzag(std::int64_t number) {
  return static_cast<std::uint64_t>(number) << 1 ^ static_cast<std::uint64_t>(number >> 63);
}
constexpr std::int64_t unzigzag(std::uint64_t bits) {
  return static_cast<std::int64_t>(bits >> 1 ^ (0 - (bits & 1)));
}

/// Seven bits a byte, the lowest first.
inline void put_varint(std::string& bytes, std::uint64_t bits) {
  for (; bits >= 0x80; bits >>= 7) bytes += static_cast<char>(bits | 0x80);
  bytes += static_cast<char>(bits);
}

// Somewhere to write bytes. Writers take one, so they need not know of files.

class ByteSink {
 public:
  virtual ~ByteSink() = default;
  /// Throws an Error if the bytes cannot be kept.
  virtual void write(std::string_view bytes) = 0;
};

struct StringSink final : ByteSink {
  std::string text;
  void write(std::string_view bytes) override { text += bytes; }
};

// Reads the numbers of a binary file, and never past the end of its part. Errors give the byte offset.

class ByteReader {
 public:
  /// `start` is where these bytes lie in the file.
  explicit ByteReader(std::string_view bytes, std::size_t start = 0) : bytes_(bytes), offset_(start) {}

  std::string_view rest() const { return bytes_; }
  std::size_t offset() const { return offset_; }

  std::string_view take(std::size_t count) {
    if (count > bytes_.size())
      fail("byte {}: the data is cut off, {} bytes short", offset_ + bytes_.size(), count - bytes_.size());
    const std::string_view taken = bytes_.substr(0, count);
    bytes_.remove_prefix(count);
    offset_ += count;
    return taken;
  }

  ByteReader part(std::size_t count) {
    const std::size_t start = offset_;
    return ByteReader(take(count), start);
  }

  int byte() { return static_cast<unsigned char>(take(1).front()); }

  std::int64_t big_endian(int count) {
    std::int64_t value = 0;
    while (count-- > 0) value = value << 8 | byte();
    return value;
  }

  std::int64_t little_endian(int count) {
    std::int64_t value = 0;
    for (int index = 0; index < count; ++index) value |= std::int64_t{byte()} << 8 * index;
    return value;
  }

  /// Seven bits a byte, in four bytes at most.
  std::int64_t variable() {
    std::int64_t value = 0;
    for (int index = 0; index < 4; ++index) {
      const int next = byte();
      value = value << 7 | (next & 0x7F);
      if (next < 0x80) return value;
    }
    fail("byte {}: a number runs on for more than four bytes", offset_ - 4);
  }

  std::uint64_t varint() {
    std::uint64_t bits = 0;
    for (int shift = 0, next = 0x80; next >= 0x80 && shift < 64; shift += 7) {
      next = byte();
      bits |= static_cast<std::uint64_t>(next & 0x7F) << shift;
    }
    return bits;
  }

 private:
  std::string_view bytes_;
  std::size_t offset_;
};

}  // namespace crosstown
