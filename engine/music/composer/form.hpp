// Decides which section plays, and which layers rest.
#pragma once

#include "composer/stage.hpp"

namespace crosstown::composer {

class Form final : public Part {
 public:
  /// It goes on from the place of `before`, if that is given and it has the same section.
  Form(Stage& stage, const Form* before);

  /// Goes to a section at the first boundary that it allows.
  void call(std::size_t section, score::SectionCause cause);
  /// Whether a section has led to the end of the piece. The agenda then stopped at that bar line.
  bool has_ended() const { return has_ended_; }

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

  void go_on_from(const Form& before);
  void begin_bar();
  bool answer_call();
  bool follow_conditions();
  void go_on();
  void enter(score::SectionCause cause);

  /// These look `ahead` by so many bars.
  bool is_over(int ahead) const;
  bool is_at(Boundary boundary, int ahead) const;
  bool conditions_move(int ahead) const;
  std::optional<std::size_t> wanted_by_conditions() const;

  Stage& stage_;
  const Named<Section>& sections_;
  Rng rng_;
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

/// Whether a layer's `when`, `plays` or `chance` has it rest in the phrase that holds this bar of the
/// section.
bool rests_in(const Stage& stage, const score::Layer& layer, const Manner& manner, std::int64_t bar);

/// Lets layers enter and leave, on the boundaries of phrases.
std::unique_ptr<Part> make_entries(Stage& stage);

}  // namespace crosstown::composer
