#include "instruments/decoders/ogg_pages.hpp"

#include <cstdlib>
#include <optional>

namespace crosstown::instruments {
namespace {

std::string_view body_of(const ogg_page& page) {
  return {reinterpret_cast<const char*>(page.body), static_cast<std::size_t>(page.body_len)};
}

// A long file is not read through. It is one whole stream if a few pages from its start to its end are of
// one stream and count upward, and the last closes it.
bool is_one_long_stream(const FileWindow& file) {
  constexpr int looks = 4;
  if (file.size() < 16 * longest_ogg_page) return false;
  std::optional<int> serial;
  long number = -1;
  bool is_in_order = true;
  bool is_closed = false;
  for (int look = 0; look <= looks; ++look) {
    OggPages pages(file, (file.size() - longest_ogg_page) * look / looks);
    while (const ogg_page* page = pages.next()) {
      if (!serial) serial = ogg_page_serialno(page);
      is_in_order &= ogg_page_serialno(page) == *serial && ogg_page_pageno(page) > number;
      number = ogg_page_pageno(page);
      is_closed = ogg_page_eos(page) != 0 && pages.end() == file.size();
      if (look < looks) break;
    }
  }
  return is_in_order && is_closed;
}

}  // namespace

OggPages::OggPages(const FileWindow& file, std::int64_t from)
    : file_(file.part(0, file.size())), next_read_(from), end_(from) {
  ogg_sync_init(&sync_);
}

ogg_page* OggPages::next() {
  constexpr int block_bytes = 1 << 13;
  for (;;) {
    const long bytes = ogg_sync_pageseek(&sync_, &page_);
    end_ += std::abs(bytes);
    if (bytes > 0) return &page_;
    if (bytes < 0) continue;
    const std::string_view more = file_.bytes_at(next_read_, block_bytes);
    if (more.empty()) return nullptr;
    next_read_ += std::ssize(more);
    more.copy(ogg_sync_buffer(&sync_, block_bytes), block_bytes);
    ogg_sync_wrote(&sync_, static_cast<long>(more.size()));
  }
}

// Streams that play together all begin on the first pages of their link.
OggChain read_ogg_chain(const FileWindow& file) {
  if (is_one_long_stream(file)) return {{file}};
  OggChain chain;
  std::int64_t link_start = 0;
  bool is_opening = false;
  bool is_closed = true;
  for (OggPages pages(file, 0); const ogg_page* page = pages.next();) {
    const bool opens = ogg_page_bos(page) != 0;
    if (chain.links.empty() || (opens && !is_opening)) {
      chain.is_cut_off |= !is_closed;
      chain.links.push_back(file.part(0, 0));
      link_start = pages.start();
    }
    is_opening = opens;
    is_closed = ogg_page_eos(page) != 0;
    chain.links.back() = file.part(link_start, pages.end() - link_start);
  }
  chain.is_cut_off |= !is_closed;
  return chain;
}

std::string read_ogg_header(const FileWindow& file) {
  OggPages pages(file, 0);
  const ogg_page* const page = pages.next();
  return std::string(page != nullptr ? body_of(*page) : "");
}

std::string read_ogg_tags(const FileWindow& file) {
  std::string tags;
  OggPages pages(file, 0);
  pages.next();
  while (const ogg_page* page = pages.next()) {
    tags += body_of(*page);
    if (ogg_page_packets(page) > 0) break;
  }
  return tags;
}

}  // namespace crosstown::instruments
