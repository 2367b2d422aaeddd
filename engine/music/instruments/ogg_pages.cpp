#include "instruments/ogg_pages.hpp"

#include <ogg/ogg.h>

#include <memory>
#include <optional>

namespace crosstown::instruments {
namespace {

/// Calls `visit` with each page from a byte on and where it starts, until it returns false.
void for_each_page(std::istream& file, std::int64_t from, auto visit) {
  constexpr int block_bytes = 1 << 13;
  file.clear();
  file.seekg(from);
  ogg_sync_state state{};
  ogg_sync_init(&state);
  const std::unique_ptr<ogg_sync_state, int (*)(ogg_sync_state*)> sync(&state, ogg_sync_clear);
  ogg_page page{};
  for (std::int64_t position = from;;) {
    const long bytes = ogg_sync_pageseek(sync.get(), &page);
    if (bytes > 0 && !visit(page, position)) return;
    position += std::abs(bytes);
    if (bytes != 0) continue;
    if (file.read(ogg_sync_buffer(sync.get(), block_bytes), block_bytes).gcount() == 0) return;
    ogg_sync_wrote(sync.get(), static_cast<long>(file.gcount()));
  }
}

bool is_ogg(std::istream& file) {
  std::string magic(4, '\0');
  file.clear();
  return file.seekg(0).read(magic.data(), 4) && magic == "OggS";
}

// A long file is not read through. It is one whole stream if a few pages from its start to its end are of
// one stream and count upward, and the last closes it.
bool is_one_long_stream(std::istream& file, std::int64_t size) {
  constexpr std::int64_t longest_page = 65'307;
  constexpr int looks = 4;
  if (size < 16 * longest_page) return false;
  std::optional<int> serial;
  long number = -1;
  bool is_in_order = true;
  bool is_closed = false;
  for (int look = 0; look <= looks; ++look) {
    for_each_page(file, (size - longest_page) * look / looks, [&](const ogg_page& page, std::int64_t start) {
      if (!serial) serial = ogg_page_serialno(&page);
      is_in_order &= ogg_page_serialno(&page) == *serial && ogg_page_pageno(&page) > number;
      number = ogg_page_pageno(&page);
      is_closed = ogg_page_eos(&page) != 0 && start + page.header_len + page.body_len == size;
      return look == looks;
    });
  }
  return is_in_order && is_closed;
}

}  // namespace

// Streams that play together all begin on the first pages of their link.
OggChain read_ogg_chain(std::istream& file, std::int64_t size) {
  if (!is_ogg(file)) return {};
  if (is_one_long_stream(file, size)) return {{{0, size}}};
  OggChain chain;
  bool is_opening = false;
  bool is_closed = true;
  for_each_page(file, 0, [&](const ogg_page& page, std::int64_t start) {
    const bool opens = ogg_page_bos(&page) != 0;
    if (chain.links.empty() || (opens && !is_opening)) {
      chain.is_cut_off |= !is_closed;
      chain.links.push_back({start});
    }
    is_opening = opens;
    is_closed = ogg_page_eos(&page) != 0;
    chain.links.back().size = start + page.header_len + page.body_len - chain.links.back().start;
    return true;
  });
  chain.is_cut_off |= !is_closed;
  return chain;
}

// The first packet has the first page to itself.
std::string read_ogg_tags(std::istream& file) {
  std::string tags;
  if (!is_ogg(file)) return tags;
  for_each_page(file, 0, [&](const ogg_page& page, std::int64_t start) {
    if (start == 0) return true;
    tags.append(reinterpret_cast<const char*>(page.body), page.body_len);
    return ogg_page_packets(&page) == 0;
  });
  return tags;
}

}  // namespace crosstown::instruments
