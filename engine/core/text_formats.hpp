// Text for other programs to read.
#pragma once

#include <fmt/format.h>

#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/bytes.hpp"
#include "core/names.hpp"
#include "core/node.hpp"
#include "core/types.hpp"

namespace crosstown {

/// For XML, SVG and HTML, in an element or a quoted attribute.
std::string xml_text(std::string_view text);
/// A file's name in an address. It keeps even bytes that are not UTF-8.
std::string url_text(std::string_view name);

/// A quoted JSON string.
std::string json_text(std::string_view text);
/// One CSV field, which a spreadsheet will not take for a formula.
std::string csv_text(std::string_view text);

/// One of the program's own, which has nothing to escape.
struct PlainWord {
  std::string_view text;
};

// Writes JSON Lines with fields in the order given, several times faster than building a JSON tree.
//
//   line.begin("tempo").field("bpm", 72).end(sink);

class JsonLine {
 public:
  JsonLine& begin(std::string_view type);
  void end(ByteSink& sink);

  /// An empty optional or id is written as null.
  template <class Value>
  JsonLine& field(std::string_view key, const Value& value) {
    raw(",\"");
    raw(key);
    raw("\":");
    put(value);
    return *this;
  }

  /// The same for a key that a user has made up.
  JsonLine& own_field(std::string_view key, const auto& value) {
    raw("," + json_text(key) + ":");
    put(value);
    return *this;
  }

 private:
  void raw(std::string_view text) { text_.append(text); }
  void put(const std::string& text);
  void put(double number);
  void put(const Node& tree);
  void put(bool flag) { raw(flag ? "true" : "false"); }

  template <std::integral Whole>
  void put(Whole number) {
    const fmt::format_int digits(number);
    raw({digits.data(), digits.size()});
  }

  void put(PlainWord word) {
    raw("\"");
    raw(word.text);
    raw("\"");
  }
  void put(NamedEnum auto value) { put(PlainWord{name_of(value)}); }

  template <class Kind>
  void put(Id<Kind> id) {
    if (id) put(id.value);
    else raw("null");
  }

  template <class Value>
  void put(const std::optional<Value>& value) {
    if (value) put(*value);
    else raw("null");
  }

  template <class Item>
  void put(const std::vector<Item>& items) {
    raw("[");
    for (const Item& item : items) {
      if (&item != items.data()) raw(",");
      put(item);
    }
    raw("]");
  }

  fmt::memory_buffer text_;
};

}  // namespace crosstown
