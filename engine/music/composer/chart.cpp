#include "composer/chart.hpp"

namespace crosstown::composer {

HarmonyPart::HarmonyPart(Stage& stage, HarmonySource kind)
    : stage_(stage), kind_(kind), is_in_charge_(stage.settings.source() == kind) {
  stage.on_settings.emplace_back([this](score::MixMove /*move*/) {
    if (std::exchange(is_review_due_, true) && !stage_.agenda.is_on_bar_line()) return;
    stage_.agenda.at(
        stage_.agenda.next_bar_line(), [this] { review(); }, Phase::harmony);
  });
}

void HarmonyPart::review() {
  is_review_due_ = false;
  const bool was_in_charge = std::exchange(is_in_charge_, stage_.settings.source() == kind_);
  if (is_in_charge_) was_in_charge ? follow_settings() : take_over();
}

theory::Key key_of(const Settings& settings, theory::PitchClass drawn) {
  return theory::key_of(settings.key, settings.progression.chords(), drawn);
}

namespace {

class Chart final : public HarmonyPart {
 public:
  explicit Chart(Stage& stage) : HarmonyPart(stage, HarmonySource::progression) {
    plan_bar();
    stage.agenda.every_bar([this] { plan_bar(); }, Phase::harmony);
  }

 private:
  struct Played {
    theory::ChordSymbol chord;
    theory::Key key;
    BeatTicks at;
  };

  void take_over() override { plan_bar(); }
  void follow_settings() override { plan_bar(); }

  // The playhead is asked in every bar, so that the progression begins again when it comes back.
  void plan_bar() {
    const theory::Progression& progression = stage_.settings.progression;
    const std::int64_t index =
        playhead_.bar(stage_.form, is_in_charge() ? progression : theory::Progression{});
    ++plans_;
    stage_.harmony.upcoming.reset();
    if (!is_in_charge()) return played_.reset();

    const Bar bar = stage_.bar();
    const theory::Key key = key_of(stage_.settings, stage_.harmony.tonic());
    std::vector<theory::Progression::Change> changes = progression.changes_in(index, bar.meter);
    if (const auto next = progression.changes_in(index + 1, bar.meter).front(); next.place == BeatTicks{})
      changes.push_back({bar.meter.length(), next.step});
    for (auto change = changes.begin(); change != changes.end() && change->place < bar.meter.length();
         ++change) {
      std::optional<Harmony::Upcoming> upcoming;
      if (change + 1 != changes.end())
        upcoming = {bar.start + change[1].place,
                    progression.steps[change[1].step].chord.in(key).bass.pitch_class()};
      const auto task = [this, upcoming, plan = plans_,
                         chord =
                             Played{progression.steps[change->step].chord, key, bar.start + change->place}] {
        if (plan != plans_) return;
        stage_.harmony.upcoming = upcoming;
        play(chord);
      };
      change->place <= BeatTicks{} ? task()
                                   : stage_.agenda.at(bar.start + change->place, task, Phase::harmony);
    }
  }

  void play(const Played& next) {
    if (played_ && played_->chord == next.chord && played_->key == next.key &&
        (next.at < stage_.agenda.now() || next.at == played_->at))
      return;
    const bool opens = !played_ && stage_.agenda.now() == BeatTicks{};
    played_ = next;
    stage_.publish(stage_.harmony.take(opens ? score::HarmonyCause::start : score::HarmonyCause::progression,
                                       next.chord.in(next.key), next.key));
  }

  Playhead<theory::Progression> playhead_;
  std::optional<Played> played_;
  /// A bar may be planned again on its bar line, and only the last plan plays.
  std::int64_t plans_ = 0;
};

}  // namespace

std::unique_ptr<Part> make_chart(Stage& stage) { return std::make_unique<Chart>(stage); }

}  // namespace crosstown::composer
