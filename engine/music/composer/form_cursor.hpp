// Where the music stands in its form, how a part keeps its own place by that, and the way on.
#pragma once

#include "composer/composition.hpp"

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

/// The way through the sections. It is a plain value, so a copy can find out what the next bar will bring.
class FormCursor {
 public:
  /// What a decision depends on, beyond the form itself.
  struct Circumstances {
    const ParameterValues& parameters;
    int phrase_bars;
    /// On the first bar line of its scenario.
    bool is_opening = false;
  };

  /// `sections` must outlive it. It goes on from `before`, if that is given and it has the same section.
  FormCursor(const Named<Section>& sections, Seed seed, const FormCursor* before);

  const FormPlace& place() const { return place_; }
  /// Only if there are sections.
  const Section& section() const { return (*sections_)[visit().section]; }
  /// Whether a section has led to the end of the piece.
  bool has_ended() const { return has_ended_; }

  /// Asks for a section, at the first boundary that it allows.
  void call(std::size_t section, score::SectionCause cause) { call_ = {section, cause}; }

  // On a bar line. Each returns why a section has begun, if one has.
  std::optional<score::SectionCause> begin_bar(const Circumstances& now);
  std::optional<score::SectionCause> answer_call(const Circumstances& now);

 private:
  struct Visit {
    std::size_t section = 0;
    std::int64_t bar = 0;
  };

  struct Call {
    std::size_t section;
    score::SectionCause cause;
  };

  Visit& visit() { return aside_ ? *aside_ : main_; }
  const Visit& visit() const { return aside_ ? *aside_ : main_; }

  void go_on_from(const FormCursor& before);
  std::optional<score::SectionCause> follow_conditions(std::optional<std::size_t> wanted);
  std::optional<score::SectionCause> go_on();
  score::SectionCause enter(score::SectionCause cause);

  bool is_over() const;
  bool is_at(Boundary boundary, const Circumstances& now) const;
  bool conditions_move(std::optional<std::size_t> wanted, const Circumstances& now) const;
  std::optional<std::size_t> wanted_by_conditions(const ParameterValues& parameters) const;

  const Named<Section>* sections_;
  Rng rng_;
  FormPlace place_;
  Visit main_;
  /// While a condition holds the music away from `main_`.
  std::optional<Visit> aside_;
  std::optional<std::size_t> held_by_;
  std::int64_t count_before_aside_ = 0;
  /// A condition that held when a call came. It gives way until it next changes, or that section is over.
  std::optional<std::size_t> overruled_;
  std::optional<Call> call_;
  /// A section with `bars` that was called for plays them all, whatever the conditions do.
  bool is_playing_out_ = false;
  std::int64_t entries_before_bar_ = 0;
  bool has_ended_ = false;
};

}  // namespace crosstown::composer
