// Sends a file whole, compressed or in part, as RFC 9110 asks.
#pragma once

#include <httplib.h>

#include <string>
#include <string_view>

namespace crosstown::tools {

/// The form in which a request asks for its answer.
struct Preferences {
  httplib::Ranges ranges;
  bool accepts_gzip = false;
};

/// Takes them out of the request, which is the only way to keep the library from acting on them. It would
/// compress every text anew with Brotli at its slowest, and name bytes past the end of a file.
Preferences take_preferences(const httplib::Request& request);

class ServedFile {
 public:
  /// The bytes must outlast it. Text is compressed here, once.
  ServedFile(std::string_view bytes, std::string type);

  void send(const Preferences& preferences, httplib::Response& response) const;

 private:
  std::string_view bytes_;
  std::string type_;
  /// Empty unless it is text.
  std::string gzipped_;
};

}  // namespace crosstown::tools
