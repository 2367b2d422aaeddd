// The first way to compose: the city's occasions move the harmony through the chord network, and redraw
// the rhythms.
#pragma once

#include "composer/chart.hpp"
#include "composer/stage.hpp"

namespace crosstown::composer {

// Turns the city's occasions into changes: each by chance, on the next bar line, and with a rest between.

class OccasionWatch {
 public:
  using Change = std::function<void(score::HarmonyCause)>;

  OccasionWatch(Stage& stage, const Occasions& chances, Rng rng, Phase phase, Change change)
      : stage_(stage), chances_(chances), rng_(rng), phase_(phase), change_(std::move(change)) {}

  void hear(const events::Event& event);
  /// Whatever the chances and the rest, but at most one change a bar.
  void force(score::HarmonyCause cause);
  /// A change has just been made some other way, so the rest begins again.
  void note_change() { latest_ = std::max(latest_, stage_.agenda.now()); }
  /// When the last change fell, or the coming one will.
  BeatTicks latest() const { return latest_; }

 private:
  void consider(score::HarmonyCause cause, Share chance);

  Stage& stage_;
  const Occasions& chances_;
  Rng rng_;
  Phase phase_;
  Change change_;
  BeatTicks latest_;
};

// Decides when the harmony moves: by a search of the chord network, or by a transposition.

class NetworkHarmony final : public HarmonyPart {
 public:
  explicit NetworkHarmony(Stage& stage);

  void hear(const events::Event& event) override;
  /// Searches now, for a script.
  void force(std::optional<int> common_tones, bool new_key);

 private:
  void search(score::HarmonyCause cause);
  void search_if_overdue();
  void follow_on(const Handover& handover);
  void take_over() override;
  void follow_settings() override;

  std::optional<theory::WrittenKey> key_;
  Rng rng_;
  OccasionWatch watch_;
};

// Decides which rhythm each colour group plays.

class Groove final : public Part {
 public:
  explicit Groove(Stage& stage);

  void hear(const events::Event& event) override { watch_.hear(event); }

  /// For a script: one group, or with no id all of them, draws from `choices`, or the usual if that is empty.
  void force(GroupId group, const std::vector<theory::Rhythm>& choices);

 private:
  void welcome_groups();
  void redraw();
  void assign(GroupId group, const std::vector<theory::Rhythm>& choices);
  void tell_layers() const;

  Stage& stage_;
  Rng rng_;
  OccasionWatch watch_;
  /// The groups that have a rhythm, as they arrived.
  std::vector<GroupId> playing_;
  std::size_t redraws_ = 0;
  std::size_t assignments_ = 0;
};

}  // namespace crosstown::composer
