#pragma once

// Keeps users' text as text in the formats that other programs read.
#include <string>
#include <string_view>

namespace crosstown {

/// For XML, SVG and HTML, in an element or a quoted attribute.
std::string xml_text(std::string_view text);
/// A quoted JSON string.
std::string json_text(std::string_view text);
/// One CSV field, which a spreadsheet will not take for a formula.
std::string csv_text(std::string_view text);

}  // namespace crosstown
