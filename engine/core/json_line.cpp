#include "core/json_line.hpp"

#include <fmt/compile.h>

#include "core/escapes.hpp"

namespace crosstown {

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

}  // namespace crosstown
