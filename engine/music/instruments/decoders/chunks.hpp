// The chunks of which WAV, AIFF and their kin are made.
#pragma once

#include <map>
#include <string>

#include "instruments/decoders/file_window.hpp"

namespace crosstown::instruments {

struct ChunkLayout {
  std::int64_t first = 12;
  bool is_big_endian = false;
  int name_bytes = 4;
  int size_bytes = 4;
  int alignment = 2;
  bool size_counts_header = false;
};

inline constexpr ChunkLayout riff_layout{};
inline constexpr ChunkLayout aiff_layout{.is_big_endian = true};

/// Where a chunk's contents start, and how long it says that they are.
struct Chunk {
  std::int64_t start = 0;
  std::int64_t size = 0;
};

/// The first of each name, by its first four letters.
std::map<std::string, Chunk> find_chunks(FileWindow& file, const ChunkLayout& layout);

/// A whole number of up to 8 bytes. One that is far past the size of any file is taken for `largest_size`.
std::int64_t number_at(FileWindow& file, std::int64_t start, int bytes, bool is_big_endian);
inline constexpr std::int64_t largest_size = std::int64_t{1} << 56;

}  // namespace crosstown::instruments
