// The pages of an Ogg file, and what they tell that a decoder does not.
#pragma once

#include <ogg/ogg.h>

#include <string>
#include <vector>

#include "instruments/decoders/file_window.hpp"

namespace crosstown::instruments {

/// Reads each whole page from a byte on.
class OggPages {
 public:
  OggPages(const FileWindow& file, std::int64_t from);
  OggPages(const OggPages&) = delete;
  OggPages& operator=(const OggPages&) = delete;
  ~OggPages() { ogg_sync_clear(&sync_); }

  /// Null at the end, and good until the next call.
  ogg_page* next();
  /// Where the last page began and ended.
  std::int64_t start() const { return end_ - page_.header_len - page_.body_len; }
  std::int64_t end() const { return end_; }

 private:
  FileWindow file_;
  std::int64_t next_read_;
  std::int64_t end_;
  ogg_sync_state sync_{};
  ogg_page page_{};
};

inline constexpr std::int64_t longest_ogg_page = 65'307;
/// In frames. Only a damaged page counts further, and sums of these cannot overflow.
inline constexpr std::int64_t longest_ogg_stream = std::int64_t{1} << 40;

struct OggChain {
  /// Each is a whole Ogg file. Joining files end to end makes more than one.
  std::vector<FileWindow> links;
  bool is_cut_off = false;
};

OggChain read_ogg_chain(const FileWindow& file);
/// The packet that names a stream's codec, which has the first page to itself.
std::string read_ogg_header(const FileWindow& file);
/// The second packet, in which Vorbis and Opus keep their tags.
std::string read_ogg_tags(const FileWindow& file);

}  // namespace crosstown::instruments
