#include "instruments/ogg_pages.hpp"

#include <ogg/ogg.h>

#include <memory>

namespace crosstown::instruments {
namespace {

/// Calls `visit` with each page and where it starts, until it returns false.
void for_each_page(std::istream& file, auto visit) {
  constexpr int block_bytes = 1 << 16;
  std::string magic(4, '\0');
  if (!file.seekg(0).read(magic.data(), 4).seekg(0) || magic != "OggS") return;
  ogg_sync_state state{};
  ogg_sync_init(&state);
  const std::unique_ptr<ogg_sync_state, int (*)(ogg_sync_state*)> sync(&state, ogg_sync_clear);
  ogg_page page{};
  for (std::int64_t position = 0;;) {
    const long bytes = ogg_sync_pageseek(sync.get(), &page);
    if (bytes > 0 && !visit(page, position)) return;
    position += std::abs(bytes);
    if (bytes != 0) continue;
    if (file.read(ogg_sync_buffer(sync.get(), block_bytes), block_bytes).gcount() == 0) return;
    ogg_sync_wrote(sync.get(), static_cast<long>(file.gcount()));
  }
}

}  // namespace

// Streams that play together all begin on the first pages of their link.
OggChain read_ogg_chain(std::istream& file) {
  OggChain chain;
  bool is_opening = false;
  bool is_closed = true;
  for_each_page(file, [&](const ogg_page& page, std::int64_t start) {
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
  for_each_page(file, [&](const ogg_page& page, std::int64_t start) {
    if (start == 0) return true;
    tags.append(reinterpret_cast<const char*>(page.body), page.body_len);
    return ogg_page_packets(&page) == 0;
  });
  return tags;
}

}  // namespace crosstown::instruments
