// The harmony of a scenario that has none written: it moves through the chord network.
#pragma once

#include "composer/chart.hpp"

namespace crosstown::composer {

/// Makes a change on the next bar line, and no more than one a bar.
class BarChanges {
 public:
  using Change = std::function<void(score::HarmonyCause)>;

  BarChanges(Clock& clock, Phase phase, Change change)
      : clock_(clock), phase_(phase), change_(clock, "change", std::move(change)) {}

  void ask(score::HarmonyCause cause) {
    const BeatTicks bar = clock_.next_bar_line();
    if (std::exchange(latest_, bar) != bar) clock_.at(bar, change_(cause), phase_);
  }
  /// A change has just been made some other way.
  void note_change() { latest_ = std::max(latest_, clock_.now()); }
  /// When the last change fell, or the coming one will.
  BeatTicks latest() const { return latest_; }
  /// Ask it once a bar, since the timeline may forget what is long past.
  Micros latest_time() {
    if (timed_ != latest_) time_ = clock_.timeline().time_at(latest_);
    if (latest_ <= clock_.now()) timed_ = latest_;
    return time_;
  }

  void keep(State& state) {
    latest_time();
    state("latest timed time", latest_, timed_, time_);
  }

 private:
  Clock& clock_;
  Phase phase_;
  Action<score::HarmonyCause> change_;
  BeatTicks latest_;
  std::optional<BeatTicks> timed_;
  Micros time_;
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

  void keep(State& state) override {
    HarmonyPart::keep(state);
    state("key rng changes", key_, rng_, changes_);
  }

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
  Action<score::HarmonyCause> transpose_{performance_.clock, "transpose", [this](score::HarmonyCause cause) {
                                           if (is_in_charge())
                                             performance_.publish(harmony_.transpose(cause));
                                         }};
};

}  // namespace crosstown::composer
