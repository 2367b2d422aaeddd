#include "report/page.hpp"

#include <fmt/ranges.h>
#include <map>

#include "core/text_formats.hpp"

namespace crosstown::report {

namespace {

constexpr std::string_view data_tag = R"(<script id="data" type="application/x-ndjson">)";

std::string_view web_file(std::string_view name) {
  static const std::map<std::string_view, std::string_view> files{
#include <web_files.inc>
  };
  return files.at(name);
}

// In JSON a '<' can only be inside a string, where it has an escape.
void write_as_data(std::string_view json, ByteSink& file) {
  for (std::size_t at = json.find('<'); at != std::string_view::npos; at = json.find('<')) {
    file.write(json.substr(0, at));
    file.write("\\u003c");
    json.remove_prefix(at + 1);
  }
  file.write(json);
}

}  // namespace

// FNV-1a, which page.js repeats in three lines.
void Link::take_print(std::istream& file, std::uintmax_t size) {
  bytes = std::min<std::uintmax_t>(size, 1 << 16);
  from = (size - bytes) / 2;
  file.seekg(static_cast<std::streamoff>(from));
  checksum = 0x811c9dc5;
  for (std::uintmax_t count = 0; count < bytes; ++count) checksum = (checksum ^ file.get()) * 0x01000193;
}

Page::Page(std::string_view name, std::string_view title, std::vector<std::string_view> scripts,
           ByteSink& file)
    : scripts_(std::move(scripts)), file_(file) {
  file.write(fmt::format(
      fmt::runtime(web_file("page.html")), fmt::arg("title", xml_text(title)),
      fmt::arg("styles", fmt::format("{}{}", web_file("page.css"), web_file(fmt::format("{}.css", name)))),
      fmt::arg("body", web_file(fmt::format("{}.html", name)))));
  file.write(data_tag);
}

void Page::write(std::string_view lines) { write_as_data(lines, file_); }

void Page::finish(const Link& companion) {
  JsonLine line;
  line.begin("page").field("file", companion.name).field("from", companion.from);
  line.field("url", url_text(companion.name));
  line.field("bytes", companion.bytes).field("checksum", companion.checksum).end(*this);
  file_.write(fmt::format("</script>\n<script>\n{}</script>\n", web_file("page.js")));
  for (const std::string_view script : scripts_)
    file_.write(fmt::format("<script>\n{}</script>\n", web_file(script)));
}

// It needs no script, so that it works on the pages of any release.
bool mark_out_of_date(std::string& page, std::span<const std::string> replaced) {
  constexpr std::string_view notice =
      R"(<p id="outdated" role="alert" style="padding: 10px; background: #b3261e; color: white">)";
  const std::size_t facts = page.find(R"({"type":"page",)", page.find(data_tag));
  const std::size_t top = page.find("<header>");
  if (facts == std::string::npos || top > facts) return false;
  const std::size_t size = page.size();
  for (const std::string& name : replaced) {
    StringSink quoted;
    write_as_data(json_text(name), quoted);
    const std::size_t at = page.rfind(quoted.text, page.find('\n', facts));
    if (at != std::string::npos && at > facts) page.replace(at, quoted.text.size(), R"("")");
  }
  if (page.rfind(notice, top) != std::string::npos) return page.size() != size;
  page.insert(top, fmt::format("{}This page is out of date: a later run has replaced {}.</p>\n", notice,
                               xml_text(fmt::to_string(fmt::join(replaced, ", ")))));
  return true;
}

}  // namespace crosstown::report
