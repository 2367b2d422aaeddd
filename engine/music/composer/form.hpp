// Puts each section in force, says what the next bar will bring, and decides which layers rest.
#pragma once

#include "composer/form_cursor.hpp"
#include "composer/stage.hpp"

namespace crosstown::composer {

class Form final : public Part {
 public:
  /// It goes on from the place of `before`, if that is given and it has the same section.
  Form(Stage& stage, const Form* before);

  /// Goes to a section at the first boundary that it allows.
  void call(std::size_t section, score::SectionCause cause);
  /// Says whether other music takes over at the next bar line, so that nothing leads past it.
  void give_way(bool gives_way);
  /// Whether a section has led to the end of the piece. The agenda then stopped at that bar line.
  bool has_ended() const { return cursor_.has_ended(); }

 private:
  FormCursor::Circumstances circumstances() const;
  void begin_bar();
  void follow_cursor(std::optional<score::SectionCause> entry);
  void look_ahead(bool have_keys_changed = false);

  Stage& stage_;
  FormCursor cursor_;
  bool gives_way_ = false;
};

/// Whether a layer's `when`, `plays` or `chance` has it rest in the phrase that holds a bar.
bool rests_in(const Stage& stage, const score::Layer& layer, const BarView& bar);

/// Lets layers enter and leave, on the boundaries of phrases.
std::unique_ptr<Part> make_entries(Stage& stage);

}  // namespace crosstown::composer
