// One HTML file with its styles, scripts and data inside. Their sources are in web/.
//
//   Page page("radar", title, {"transport.js", "radar.js"}, file);
//   ... write JSON Lines to `page` ...
//   page.finish(audio);
#pragma once

#include <cstdint>
#include <istream>
#include <span>
#include <vector>

#include "core/bytes.hpp"

namespace crosstown::report {

/// A file in the page's own folder.
struct Link {
  /// Empty for none.
  std::string name;
  /// The checksum of some bytes from its middle, by which a page that is served can tell it from another.
  std::uintmax_t from = 0;
  std::uintmax_t bytes = 0;
  std::uint32_t checksum = 0;

  void take_print(std::istream& file, std::uintmax_t size);
};

class Page final : public ByteSink {
 public:
  /// `name` picks the markup and the styles.
  Page(std::string_view name, std::string_view title, std::vector<std::string_view> scripts, ByteSink& file);

  /// Takes JSON Lines. Whatever their text holds, it stays data.
  void write(std::string_view lines) override;
  /// `companion` is the audio that the page plays, or the table that it sums up.
  void finish(const Link& companion);

 private:
  std::vector<std::string_view> scripts_;
  ByteSink& file_;
};

/// Puts a notice at the top of a page's text, and parts it from its companion if that is among `replaced`.
/// False if the text is not one of these pages, or needs no change.
bool mark_out_of_date(std::string& page, std::span<const std::string> replaced);

}  // namespace crosstown::report
