#include "instruments/decoders/chunks.hpp"

#include <algorithm>

#include "instruments/decoders/decoder.hpp"

namespace crosstown::instruments {

std::int64_t number_at(FileWindow& file, std::int64_t start, int bytes, bool is_big_endian) {
  const std::string_view digits = file.bytes_at(start, bytes);
  if (std::ssize(digits) < bytes) refuse_as_not_audio();
  std::uint64_t number = 0;
  for (int index = 0; index < bytes; ++index)
    number = number << 8 | static_cast<std::uint8_t>(digits[is_big_endian ? index : bytes - 1 - index]);
  return static_cast<std::int64_t>(std::min<std::uint64_t>(number, largest_size));
}

std::map<std::string, Chunk> find_chunks(FileWindow& file, const ChunkLayout& layout) {
  constexpr std::size_t most_names = 1024;
  const std::string_view zero("\0", 1);
  const int header = layout.name_bytes + layout.size_bytes;
  std::map<std::string, Chunk> chunks;
  for (std::int64_t at = layout.first;
       at + header <= file.size() && !file.has_at(at, zero) && chunks.size() < most_names;) {
    const std::int64_t stated =
        number_at(file, at + layout.name_bytes, layout.size_bytes, layout.is_big_endian);
    const std::int64_t size = std::max<std::int64_t>(0, stated - (layout.size_counts_header ? header : 0));
    chunks.emplace(file.bytes_at(at, 4), Chunk{at + header, size});
    at += header + size;
    // A chunk should be padded, but not every writer does so.
    for (std::int64_t padded = size; padded % layout.alignment != 0 && file.has_at(at, zero); ++padded) ++at;
  }
  return chunks;
}

}  // namespace crosstown::instruments
