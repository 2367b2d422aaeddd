#include "report/page.hpp"

#include <map>

#include "core/escapes.hpp"
#include "core/json_line.hpp"

namespace crosstown::report {

namespace {

std::string_view web_file(std::string_view name) {
  static const std::map<std::string_view, std::string_view> files{
#include <web_files.inc>
  };
  return files.at(name);
}

}  // namespace

Page::Page(std::string_view name, const Heading& heading, std::vector<std::string_view> scripts,
           ByteSink& file)
    : scripts_(std::move(scripts)), file_(file) {
  file.write(fmt::format(
      fmt::runtime(web_file("page.html")), fmt::arg("title", xml_text(heading.title)),
      fmt::arg("styles", fmt::format("{}{}", web_file("page.css"), web_file(fmt::format("{}.css", name)))),
      fmt::arg("body", web_file(fmt::format("{}.html", name)))));
  file.write(R"(<script id="data" type="application/x-ndjson">)");
  JsonLine().begin("page").field("title", heading.title).field("audio", heading.audio).end(*this);
}

// In JSON a '<' can only be inside a string, where it has an escape.
void Page::write(std::string_view lines) {
  for (std::size_t at = lines.find('<'); at != std::string_view::npos; at = lines.find('<')) {
    file_.write(lines.substr(0, at));
    file_.write("\\u003c");
    lines.remove_prefix(at + 1);
  }
  file_.write(lines);
}

void Page::finish() {
  file_.write(fmt::format("</script>\n<script>\n{}</script>\n", web_file("page.js")));
  for (const std::string_view script : scripts_)
    file_.write(fmt::format("<script>\n{}</script>\n", web_file(script)));
}

}  // namespace crosstown::report
