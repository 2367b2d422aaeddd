// How far each pitch lies from equal temperament, in cents.
#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "core/error.hpp"
#include "theory/key.hpp"

namespace crosstown::theory {

/// The scale of a Scala file, in cents. It begins with 0, and ends with the interval at which it repeats.
struct ScalaScale {
  std::vector<double> cents;

  int size() const { return static_cast<int>(cents.size()) - 1; }
  double cents_of(int degree) const;
};

using KeyOffsets = std::array<double, 128>;

// These two throw an Error that gives the line.
ScalaScale parse_scala_scale(std::string_view text, const std::string& name);
/// A key that the map leaves out keeps its tempered pitch.
KeyOffsets parse_keyboard_map(std::string_view text, const std::string& name, const ScalaScale& scale);

class Tuning {
 public:
  /// It is that of the key's own scale, which for most is tempered.
  Tuning() = default;
  explicit Tuning(const KeyOffsets& offsets) : source_(offsets) {}
  /// Throws an Error if the scale cannot lie on twelve keys to the octave.
  Tuning(ScalaScale scale, std::optional<PitchClass> root);

  double cents_of(Pitch pitch, std::optional<WrittenKey> key) const;

 private:
  double cents_in(const ScalaScale& scale, Pitch pitch, std::optional<WrittenKey> key) const;

  std::variant<std::monostate, KeyOffsets, ScalaScale> source_;
  std::optional<PitchClass> root_;
};

}  // namespace crosstown::theory
