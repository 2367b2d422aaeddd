// The harmony of a scenario that has none written: it moves through the chord network.
#pragma once

#include "composer/chart.hpp"

namespace crosstown::composer {

/// Makes a change on the next bar line, and no more than one a bar.
class BarChanges {
 public:
  using Change = std::function<void(score::HarmonyCause)>;

  BarChanges(Clock& clock, Phase phase, Change change)
      : clock_(clock), phase_(phase), change_(std::move(change)) {}

  void ask(score::HarmonyCause cause) {
    const BeatTicks bar = clock_.next_bar_line();
    if (std::exchange(latest_, bar) != bar)
      clock_.at(
          bar, [this, cause] { change_(cause); }, phase_);
  }
  /// A change has just been made some other way.
  void note_change() { latest_ = std::max(latest_, clock_.now()); }
  /// When the last change fell, or the coming one will.
  BeatTicks latest() const { return latest_; }

 private:
  Clock& clock_;
  Phase phase_;
  Change change_;
  BeatTicks latest_;
};

class NetworkHarmony final : public HarmonyPart {
 public:
  NetworkHarmony(Performance& performance, const Handover* handover);

  /// Each is a search.
  BarChanges& changes() { return changes_; }
  /// Searches now, for a script.
  void force(std::optional<int> common_tones, bool new_key);
  /// Returns whether it will, on the next bar line.
  bool may_transpose(Share chance, score::HarmonyCause cause);

 private:
  int usual_common_tones() const { return harmony_.common_tones(harmony_.season.week); }
  score::HarmonyChange search(score::HarmonyCause cause, int common_tones, bool new_key = false) {
    return harmony_.change({cause, common_tones, new_key, harmony_.season.is_night});
  }
  void search_if_overdue();
  void follow_on(const Handover& handover);
  void take_over() override;
  void follow_settings() override;

  const Settings& settings_ = performance_.settings();
  Harmony& harmony_ = performance_.harmony;
  std::optional<theory::WrittenKey> key_ = settings_.key;
  Rng rng_{performance_.piece.seed, "key change"};
  BarChanges changes_;
};

}  // namespace crosstown::composer
