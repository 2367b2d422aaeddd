// Streams the elements of an XML file, plain or gzipped.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "core/error.hpp"

namespace crosstown::sumo {

/// A start tag. Its text lasts only for the call that it is given to.
struct Element {
  std::string_view name;
  /// The root is at 0.
  int depth = 0;
  /// Names and values in turn, up to a null.
  const char** attributes = nullptr;

  std::optional<std::string_view> find(std::string_view attribute) const;
};

class XmlListener {
 public:
  virtual ~XmlListener() = default;
  virtual void open(const Element& element) = 0;
  virtual void close(int depth) = 0;
  /// Once it is true, the rest of the file is neither read nor checked.
  virtual bool has_enough() const = 0;
};

/// An Error, the listener's too, names the file and the line.
void stream_xml(const std::filesystem::path& path, XmlListener& listener);

}  // namespace crosstown::sumo
