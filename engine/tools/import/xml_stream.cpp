#include "import/xml_stream.hpp"
#include "core/platform/file_system.hpp"

#include <expat.h>
#include <zlib.h>

#include <exception>
#include <memory>
#include <new>
#include <span>
#include <vector>

namespace crosstown::sumo {
namespace {

/// Expat keeps each open element and each unfinished tag, so these bound its memory.
constexpr int deepest_element = 64;
constexpr std::int64_t longest_tag_bytes = 4 << 20;
constexpr std::size_t block_bytes = std::size_t{256} << 10;

class XmlStream {
 public:
  XmlStream(const std::filesystem::path& path, XmlListener& listener)
      : name_(path.string()),
        listener_(listener),
        file_(gzdopen(platform::open_descriptor(path), "rb"), gzclose) {
    if (!file_) fail("cannot read {}: {}", in_quotes(name_), system_reason());
    if (!parser_) throw std::bad_alloc();
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(parser_.get(), on_open, on_close);
    XML_SetStartDoctypeDeclHandler(parser_.get(), on_doctype);
  }

  void run() {
    std::vector<char> block(block_bytes);
    for (bool is_last = false; !is_last && !listener_.has_enough();) {
      const int count = fill(block);
      is_last = count == 0;
      bytes_read_ += count;
      const XML_Status status = XML_Parse(parser_.get(), block.data(), count, static_cast<int>(is_last));
      if (fault_) at_place(place(), [this] { std::rethrow_exception(fault_); });
      if (listener_.has_enough()) return;
      if (status != XML_STATUS_OK) fail_to_parse(is_last);
      parsed_bytes_ = std::max<std::int64_t>(parsed_bytes_, XML_GetCurrentByteIndex(parser_.get()));
      if (bytes_read_ - parsed_bytes_ > longest_tag_bytes)
        fail_at(place(), "a tag or comment is past the limit of {} MiB", longest_tag_bytes >> 20);
    }
  }

 private:
  Place place() const { return {name_, static_cast<std::int64_t>(XML_GetCurrentLineNumber(parser_.get()))}; }

  int fill(std::span<char> block) {
    const int count = gzread(file_.get(), block.data(), static_cast<unsigned>(block.size()));
    if (count > 0) return count;
    int status = Z_OK;
    gzerror(file_.get(), &status);
    if (status == Z_ERRNO) fail("cannot read {}: {}", in_quotes(name_), system_reason());
    if (status != Z_OK)
      fail_at(place(), "the gzip data is {}", status == Z_BUF_ERROR ? "cut off" : "damaged");
    return 0;
  }

  [[noreturn]] void fail_to_parse(bool is_at_end) const {
    const char* reason = XML_ErrorString(XML_GetErrorCode(parser_.get()));
    if (bytes_read_ == 0) fail_at({name_}, "the file is empty");
    if (!has_root_) fail_at(place(), "not XML ({}); expected what sumo --fcd-output writes", reason);
    if (is_at_end && depth_ > 0)
      fail_at(place(), "the file is cut off; a --duration that ends before the cut imports the first part");
    fail_at(place(), "broken XML: {}", reason);
  }

  // An exception must not unwind through expat, which is C.
  static void guarded(void* data, auto work) {
    auto& stream = *static_cast<XmlStream*>(data);
    if (stream.fault_ || stream.listener_.has_enough()) return;
    try {
      work(stream);
    } catch (...) {
      stream.fault_ = std::current_exception();
      XML_StopParser(stream.parser_.get(), XML_FALSE);
    }
  }

  static void on_open(void* data, const char* name, const char** attributes) {
    guarded(data, [&](XmlStream& stream) {
      if (stream.depth_ == deepest_element) fail("past the limit of {} nested elements", deepest_element);
      stream.has_root_ = true;
      stream.listener_.open({name, stream.depth_++, attributes});
    });
  }

  static void on_close(void* data, const char* /*name*/) {
    guarded(data, [](XmlStream& stream) { stream.listener_.close(--stream.depth_); });
  }

  // Entities can be declared only there, and a few lines of them can expand to gigabytes.
  static void on_doctype(void* data, const char* /*name*/, const char* /*system*/, const char* /*owner*/,
                         int /*has_declarations*/) {
    guarded(data, [](XmlStream&) { fail("a DOCTYPE is not allowed, and SUMO writes none"); });
  }

  std::string name_;
  XmlListener& listener_;
  std::unique_ptr<gzFile_s, decltype(&gzclose)> file_;
  std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser_{XML_ParserCreate(nullptr),
                                                                       XML_ParserFree};
  std::exception_ptr fault_;
  std::int64_t bytes_read_ = 0;
  std::int64_t parsed_bytes_ = 0;
  int depth_ = 0;
  bool has_root_ = false;
};

}  // namespace

std::optional<std::string_view> Element::find(std::string_view attribute) const {
  for (const char** pair = attributes; *pair != nullptr; pair += 2) {
    if (attribute == pair[0]) return pair[1];
  }
  return std::nullopt;
}

void stream_xml(const std::filesystem::path& path, XmlListener& listener) { XmlStream(path, listener).run(); }

}  // namespace crosstown::sumo
