// What an Ogg file's pages tell that its decoder does not. Each gives nothing for a file of another format.
#pragma once

#include <cstdint>
#include <istream>
#include <string>
#include <vector>

namespace crosstown::instruments {

struct ByteRange {
  std::int64_t start = 0;
  std::int64_t size = 0;
};

struct OggChain {
  /// Each is a whole Ogg file. Joining files end to end makes more than one.
  std::vector<ByteRange> links;
  bool is_cut_off = false;
};

OggChain read_ogg_chain(std::istream& file, std::int64_t size);
/// The second packet, in which Vorbis and Opus keep their tags.
std::string read_ogg_tags(std::istream& file);

}  // namespace crosstown::instruments
