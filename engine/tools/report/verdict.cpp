#include "report/verdict.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "core/text_formats.hpp"

namespace crosstown::report {

std::string junit_xml(std::span<const Verdict> verdicts, std::string_view class_name) {
  std::string xml = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
      "<testsuite name=\"crosstown\" tests=\"{}\" failures=\"{}\" errors=\"{}\">\n",
      verdicts.size(), std::ranges::count_if(verdicts, &Verdict::is_failure),
      std::ranges::count(verdicts, Verdict::Kind::error, &Verdict::kind));
  for (const Verdict& verdict : verdicts) {
    xml += fmt::format(R"(  <testcase classname="{}" name="{}">)", class_name, xml_text(verdict.name));
    if (verdict.kind != Verdict::Kind::same) {
      xml += fmt::format(
          R"(<{0} message="{1}">{2}</{0}>)", verdict.kind == Verdict::Kind::error ? "error" : "failure",
          xml_text(verdict.headline), xml_text(fmt::format("{}", fmt::join(verdict.details, "\n"))));
    }
    xml += "</testcase>\n";
  }
  return xml + "</testsuite>\n</testsuites>\n";
}

}  // namespace crosstown::report
