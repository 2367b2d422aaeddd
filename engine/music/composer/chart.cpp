#include "composer/chart.hpp"

namespace crosstown::composer {

void HarmonyPart::on_settings(score::MixMove /*move*/) {
  if (std::exchange(is_review_due_, true) && performance_.clock.next_plan() != performance_.clock.now())
    return;
  performance_.clock.at(performance_.clock.next_plan(), review_(), Phase::harmony);
}

void HarmonyPart::review() {
  is_review_due_ = false;
  const bool was_in_charge = std::exchange(is_in_charge_, is_chosen());
  if (is_in_charge_ && was_in_charge) follow_settings();
  if (is_in_charge_ && !was_in_charge) take_over();
}

theory::Key key_of(const Settings& settings, theory::PitchClass drawn) {
  return theory::key_of(settings.key, settings.progression.chords(), drawn);
}

namespace {

class Chart final : public HarmonyPart {
 public:
  explicit Chart(Performance& performance) : HarmonyPart(performance, progression_source) {
    plan_bar();
    performance_.clock.plan_every_bar([this] { plan_bar(); }, Phase::harmony);
  }

  void keep(State& state) override {
    HarmonyPart::keep(state);
    state("played plans", played_, plans_);
  }

 private:
  struct Played {
    theory::ChordSymbol chord;
    theory::Key key;
    BeatTicks at;

    void keep(State& state) { state("chord key at", chord, key, at); }
  };

  void take_over() override { plan_bar(); }
  void follow_settings() override { plan_bar(); }

  // The playhead is asked in every bar, so that the progression begins again when it comes back.
  void plan_bar() {
    const theory::Progression& progression = performance_.settings().progression;
    const std::int64_t index =
        performance_.form().play_bar_of(is_in_charge() ? progression : theory::Progression{});
    ++plans_;
    performance_.harmony.upcoming.reset();
    if (!is_in_charge()) return played_.reset();

    const Bar bar = performance_.clock.bar();
    const theory::Key key = key_of(performance_.settings(), performance_.harmony.tonic());
    const std::vector<theory::Progression::Change> changes = progression.changes_in(index, bar.meter);
    for (auto change = changes.begin(); change != changes.end(); ++change) {
      const auto upcoming =
          change + 1 == changes.end()
              ? first_of_next_bar()
              : Harmony::Upcoming{bar.start + change[1].place,
                                  progression.steps[change[1].step].chord.in(key).bass.pitch_class()};
      const Task task =
          play_({progression.steps[change->step].chord, key, bar.start + change->place}, upcoming, plans_);
      const BeatTicks place = performance_.clock.now() - bar.start;
      if (change->place > place) performance_.clock.at(bar.start + change->place, task, Phase::harmony);
      else if (change + 1 == changes.end() || change[1].place > place) task.run();
    }
  }

  /// Empty unless a chord begins on that bar line.
  std::optional<Harmony::Upcoming> first_of_next_bar() const {
    const BarView next = performance_.form().coming_bar();
    if (!next.settings.is_led_by(progression_source)) return std::nullopt;
    const theory::Progression& progression = next.settings.progression;
    const auto first =
        progression.changes_in(performance_.form().bar_in_lap(next), next.settings.meter).front();
    if (first.place != BeatTicks{}) return std::nullopt;
    const theory::Key key = key_of(next.settings, performance_.harmony.tonic());
    return {{performance_.clock.bar().end(), progression.steps[first.step].chord.in(key).bass.pitch_class()}};
  }

  void play(const Played& next, const std::optional<Harmony::Upcoming>& upcoming, std::int64_t plan) {
    if (plan != plans_) return;
    performance_.harmony.upcoming = upcoming;
    if (played_ && played_->chord == next.chord && played_->key == next.key &&
        (next.at < performance_.clock.now() || next.at == played_->at))
      return;
    const bool opens = !played_ && performance_.clock.now() == BeatTicks{};
    played_ = next;
    performance_.publish(
        performance_.harmony.take(opens ? "start" : "progression", next.chord.in(next.key), next.key));
  }

  std::optional<Played> played_;
  /// A bar may be planned again on its bar line, and only the last plan plays.
  std::int64_t plans_ = 0;
  Action<Played, std::optional<Harmony::Upcoming>, std::int64_t> play_{performance_.clock, "play", this,
                                                                       &Chart::play};
};

}  // namespace

std::unique_ptr<Part> make_chart(Performance& performance) { return std::make_unique<Chart>(performance); }

}  // namespace crosstown::composer
