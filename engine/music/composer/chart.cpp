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

std::int64_t bar_in_lap(const Stage& stage, const BarView& bar) {
  if (bar.settings.source() != HarmonySource::progression) return 0;
  const theory::Progression& progression = bar.settings.progression;
  return Playhead(stage.progression_playhead).bar(bar.form, progression) %
         progression.bars_a_lap(bar.settings.meter);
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
        stage_.progression_playhead.bar(stage_.form, is_in_charge() ? progression : theory::Progression{});
    ++plans_;
    stage_.harmony.upcoming.reset();
    if (!is_in_charge()) return played_.reset();

    const Bar bar = stage_.bar();
    const theory::Key key = key_of(stage_.settings, stage_.harmony.tonic());
    const std::vector<theory::Progression::Change> changes = progression.changes_in(index, bar.meter);
    for (auto change = changes.begin(); change != changes.end(); ++change) {
      const auto upcoming =
          change + 1 == changes.end()
              ? first_of_next_bar()
              : Harmony::Upcoming{bar.start + change[1].place,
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

  /// Empty unless a chord begins on that bar line.
  std::optional<Harmony::Upcoming> first_of_next_bar() const {
    const BarView next = stage_.coming_bar();
    if (next.settings.source() != HarmonySource::progression) return std::nullopt;
    const theory::Progression& progression = next.settings.progression;
    const auto first = progression.changes_in(bar_in_lap(stage_, next), next.settings.meter).front();
    if (first.place != BeatTicks{}) return std::nullopt;
    const theory::Key key = key_of(next.settings, stage_.harmony.tonic());
    return {{stage_.bar().end(), progression.steps[first.step].chord.in(key).bass.pitch_class()}};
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

  std::optional<Played> played_;
  /// A bar may be planned again on its bar line, and only the last plan plays.
  std::int64_t plans_ = 0;
};

}  // namespace

std::unique_ptr<Part> make_chart(Stage& stage) { return std::make_unique<Chart>(stage); }

}  // namespace crosstown::composer
