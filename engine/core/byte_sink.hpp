// Somewhere to write bytes. Writers take one, so they need not know of files.
#pragma once

#include <string>
#include <string_view>

namespace crosstown {

class ByteSink {
 public:
  virtual ~ByteSink() = default;
  /// Throws an Error if the bytes cannot be kept.
  virtual void write(std::string_view bytes) = 0;
};

struct StringSink final : ByteSink {
  std::string text;
  void write(std::string_view bytes) override { text += bytes; }
};

}  // namespace crosstown
