#include "core/text_formats.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>
#include <utf8.h>
#include <nlohmann/json.hpp>

namespace crosstown {

std::string xml_text(std::string_view text) {
  std::string escaped;
  for (const char letter : utf8::replace_invalid(std::string(text))) {
    const bool is_special = std::string_view("<>&\"\n").find(letter) != std::string_view::npos;
    const bool is_forbidden = !is_special && static_cast<unsigned char>(letter) < ' ';
    escaped += is_special ? fmt::format("&#{};", static_cast<int>(letter))
                          : std::string(1, is_forbidden ? ' ' : letter);
  }
  return escaped;
}

std::string url_text(std::string_view name) {
  std::string text;
  for (const char byte : name) text += fmt::format("%{:02X}", static_cast<unsigned char>(byte));
  return text;
}

std::string json_text(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string csv_text(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  const bool looks_like_formula =
      first != std::string_view::npos && text.find_first_of("=+-@\t\r\n") == first;
  std::string field = looks_like_formula ? "'" : "";
  for (const char letter : text) field.append(letter == '"' ? 2 : 1, letter);
  return field.find_first_of(",;\"\t\r\n") == std::string::npos ? field : '"' + field + '"';
}

JsonLine& JsonLine::begin(std::string_view type) {
  text_.clear();
  raw(R"({"type":")");
  raw(type);
  raw("\"");
  return *this;
}

void JsonLine::end(ByteSink& sink) {
  raw("}\n");
  sink.write({text_.data(), text_.size()});
}

void JsonLine::put(const std::string& text) { raw(json_text(text)); }

// Adding zero turns -0 into 0.
void JsonLine::put(double number) { fmt::format_to(fmt::appender(text_), FMT_COMPILE("{}"), number + 0.0); }

// A tree's values are text, which its readers take as they would a number.
void JsonLine::put(const Node& tree) {
  if (tree.kind == Node::Kind::empty) return raw("null");
  if (tree.kind == Node::Kind::value) return put(tree.text);
  const bool is_list = tree.kind == Node::Kind::list;
  raw(is_list ? "[" : "{");
  for (const Node& child : tree.children) {
    if (&child != tree.children.data()) raw(",");
    if (!is_list) raw(json_text(child.key) + ":");
    put(child);
  }
  raw(is_list ? "]" : "}");
}

}  // namespace crosstown
