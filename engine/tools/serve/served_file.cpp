#include "serve/served_file.hpp"

#include <absl/strings/match.h>
#include <zlib.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "core/error.hpp"
#include "core/numbers.hpp"

namespace crosstown::tools {

namespace {

// It takes a copy, since zlib does not declare its input const.
std::string gzipped(std::string bytes) {
  constexpr int gzip_wrapper = 16;
  z_stream stream{};
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + gzip_wrapper, MAX_MEM_LEVEL,
                   Z_DEFAULT_STRATEGY) != Z_OK)
    fail("there is no memory to compress a page");
  // With this much room, one call does it all.
  std::string packed(deflateBound(&stream, bytes.size()), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  deflateEnd(&stream);
  return packed.substr(0, stream.total_out);
}

// A weight of zero, as in "gzip;q=0.0", refuses it.
bool is_gzip_accepted(std::string_view coding) {
  const std::size_t weight = coding.find(';');
  return absl::EqualsIgnoreCase(std::string(trimmed(coding.substr(0, weight))), "gzip") &&
         (weight == std::string_view::npos || coding.find_first_of("123456789") != std::string_view::npos);
}

// The library gives -1 for a number that is left out. With no first, the second counts back from the end.
// Both ends are in the result.
std::optional<httplib::Range> span_of(httplib::Range range, std::int64_t size) {
  const auto [from, to] = range;
  const std::int64_t first = from < 0 ? size - std::clamp<std::int64_t>(to, 0, size) : from;
  if (first >= size) return std::nullopt;
  return httplib::Range{first, from < 0 || to < 0 ? size - 1 : std::min<std::int64_t>(to, size - 1)};
}

}  // namespace

Preferences take_preferences(const httplib::Request& request) {
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): the library's own object is not const.
  auto& taken = const_cast<httplib::Request&>(request);
  const std::string codings = request.get_header_value("Accept-Encoding");
  Preferences preferences{std::exchange(taken.ranges, {}),
                          std::ranges::any_of(split(codings, ","), is_gzip_accepted)};
  taken.headers.erase("Accept-Encoding");
  // No file here has a date or a tag, so none can meet an If-Range.
  if (request.method != "GET" || request.has_header("If-Range")) preferences.ranges.clear();
  return preferences;
}

ServedFile::ServedFile(std::string_view bytes, std::string type)
    : bytes_(bytes),
      type_(std::move(type)),
      gzipped_(type_.starts_with("text/") ? gzipped(std::string(bytes)) : "") {}

void ServedFile::send(const Preferences& preferences, httplib::Response& response) const {
  httplib::Ranges spans;
  for (const httplib::Range& range : preferences.ranges) {
    if (const auto span = span_of(range, std::ssize(bytes_))) spans.push_back(*span);
  }
  response.set_header("Accept-Ranges", "bytes");
  if (!gzipped_.empty()) response.set_header("Vary", "Accept-Encoding");
  if (spans.empty() && !preferences.ranges.empty()) {
    response.status = 416;
    response.set_header("Content-Range", fmt::format("bytes */{}", bytes_.size()));
    return;
  }
  // Several spans get the whole file, so that no request can ask for many copies of it.
  std::string_view body = bytes_;
  if (spans.size() == 1) {
    const auto [first, last] = spans.front();
    response.status = 206;
    response.set_header("Content-Range", fmt::format("bytes {}-{}/{}", first, last, bytes_.size()));
    body = bytes_.substr(first, last - first + 1);
  } else if (preferences.accepts_gzip && !gzipped_.empty()) {
    response.set_header("Content-Encoding", "gzip");
    body = gzipped_;
  }
  response.set_content(body.data(), body.size(), type_);
}

}  // namespace crosstown::tools
