// One HTML file with its styles, scripts and data inside. Their sources are in web/.
//
//   Page page("radar", heading, {"transport.js", "radar.js"}, file);
//   ... write JSON Lines to `page` ...
//   page.finish();
#pragma once

#include <vector>

#include "core/byte_sink.hpp"

namespace crosstown::report {

struct Heading {
  std::string title;
  /// The name of a file in the page's own folder. Empty for none.
  std::string audio;
};

class Page final : public ByteSink {
 public:
  /// `name` picks the markup and the styles.
  Page(std::string_view name, const Heading& heading, std::vector<std::string_view> scripts, ByteSink& file);

  /// Takes JSON Lines. Whatever their text holds, it stays data.
  void write(std::string_view lines) override;
  void finish();

 private:
  std::vector<std::string_view> scripts_;
  ByteSink& file_;
};

}  // namespace crosstown::report
