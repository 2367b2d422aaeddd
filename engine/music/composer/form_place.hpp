// Where the music stands in its form, and how a part keeps its own place by that.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

namespace crosstown::composer {

struct FormPlace {
  /// Empty in a piece with no sections.
  std::string section;
  /// From 0.
  std::int64_t bar_in_section = 0;
  /// Counts bars from 0, and goes back when the music returns from a section that a condition held.
  std::int64_t count = 0;

  /// How many times a section has begun, and how the last one did.
  std::int64_t entries = 0;
  bool is_aside = false;
  bool has_returned = false;
  bool restarts = false;
  /// In the first bar of a scenario that goes on from the place of the last.
  bool is_carried_over = false;

  friend bool operator==(const FormPlace&, const FormPlace&) = default;
};

/// Counts the bars since some material began: a progression, or a list of phrases. It goes on through a
/// section that leaves the material as it is.
template <class Material>
class Playhead {
 public:
  /// Material that follows none at all begins at the bar that `joining_bar` gives.
  std::int64_t bar(const FormPlace& place, const Material& material, auto joining_bar) {
    if (std::exchange(entries_, place.entries) != place.entries) {
      if (place.is_aside && !was_aside_) before_aside_ = now_;
      if (place.has_returned) now_ = before_aside_;
      if (place.restarts) now_.reset();
      was_aside_ = place.is_aside;
    }
    if (!now_ && place.is_carried_over) now_ = {material, place.count - place.bar_in_section};
    if (now_ && now_->material == Material{} && material != Material{})
      now_ = {material, place.count - joining_bar()};
    if (!now_ || now_->material != material || now_->start > place.count) now_ = {material, place.count};
    return place.count - now_->start;
  }

  std::int64_t bar(const FormPlace& place, const Material& material) {
    return bar(place, material, [] { return 0; });
  }

 private:
  struct Run {
    Material material;
    std::int64_t start;
  };

  std::optional<Run> now_;
  std::optional<Run> before_aside_;
  std::int64_t entries_ = 0;
  bool was_aside_ = false;
};

}  // namespace crosstown::composer
