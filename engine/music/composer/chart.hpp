// The sources of harmony take turns, and this is the third of them: a written progression.
#pragma once

#include "composer/stage.hpp"

namespace crosstown::composer {

/// A source of harmony, which is silent while `music.harmony` names another.
class HarmonyPart : public Part {
 protected:
  HarmonyPart(Stage& stage, HarmonySource kind);

  bool is_in_charge() const { return is_in_charge_ && stage_.settings.source() == kind_; }
  /// On a bar line, from another source.
  virtual void take_over() = 0;
  /// On the bar line after any key has changed, while it is in charge.
  virtual void follow_settings() {}

  Stage& stage_;

 private:
  void review();

  HarmonySource kind_;
  bool is_in_charge_;
  bool is_review_due_ = false;
};

/// The key of the progression that is in force. `drawn` is the tonic if nothing names one.
theory::Key key_of(const Settings& settings, theory::PitchClass drawn);

/// How many bars into a lap of its progression this bar or the next lies. With no progression, it is 0.
std::int64_t bar_in_lap(const Stage& stage, const BarView& bar);

std::unique_ptr<Part> make_chart(Stage& stage);

}  // namespace crosstown::composer
