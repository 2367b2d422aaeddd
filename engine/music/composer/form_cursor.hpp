// The way through the sections. It is a plain value, so a copy can find out what the next bar will bring.
#pragma once

#include "composer/composition.hpp"
#include "composer/form_place.hpp"

namespace crosstown::composer {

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
