// The sources of harmony take turns, and a written progression is one of them.
#pragma once

#include "composer/performance.hpp"
#include "theory/reharmony.hpp"

namespace crosstown::composer {

/// A source of harmony, which is silent while `music.harmony` names another.
class HarmonyPart : public Part {
 public:
  bool is_in_charge() const { return is_in_charge_ && is_chosen(); }
  void on_settings(score::MixMove move) override;
  void keep(State& state) override { state("is_in_charge is_review_due", is_in_charge_, is_review_due_); }

 protected:
  HarmonyPart(Performance& performance, const HarmonySource& source)
      : performance_(performance), source_(source) {}

  /// On a bar line, from another source.
  virtual void take_over() = 0;
  /// On the bar line after any key has changed, while it is in charge.
  virtual void follow_settings() {}

  Performance& performance_;

 private:
  bool is_chosen() const { return performance_.settings().is_led_by(source_); }
  void review();

  const HarmonySource& source_;
  bool is_in_charge_ = is_chosen();
  bool is_review_due_ = false;
  Action<> review_{performance_.clock, "review", this, &HarmonyPart::review};
};

/// The key of the progression that is in force. `drawn` is the tonic if nothing names one.
theory::Key key_of(const Settings& settings, theory::PitchClass drawn);
/// The key of this bar or the next, wherever the music has travelled to.
Tonality tonality_in(const BarView& bar, const Form& form, const Harmony& harmony);
/// The chords of one bar of a progression, as they are written but for the key.
std::vector<theory::PlacedChord> chords_in(const theory::Progression& progression, std::int64_t bar,
                                           const Meter& meter, const Tonality& tonality);

std::unique_ptr<Part> make_chart(Performance& performance);

}  // namespace crosstown::composer
