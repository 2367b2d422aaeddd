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

Tonality tonality_in(const BarView& bar, const Form& form, const Harmony& harmony) {
  if (!bar.settings.is_led_by(progression_source)) return {harmony.key(), false};
  const theory::Key home = key_of(bar.settings, harmony.tonic());
  const theory::Fifths distance = form.distance_in(bar, home);
  return {theory::moved(home, distance), true, distance};
}

std::vector<theory::PlacedChord> chords_in(const theory::Progression& progression, std::int64_t bar,
                                           const Meter& meter, const Tonality& tonality) {
  return mapped(progression.changes_in(bar, meter), [&](const theory::Progression::Change& change) {
    const theory::ChordSymbol& symbol = progression.steps[change.step].chord;
    return theory::PlacedChord{change.place, theory::moved(symbol, tonality.key, tonality.distance),
                               tonality.key};
  });
}

namespace {

struct PlayedChord {
  theory::Chord chord;
  theory::Key key;
  BeatTicks at;
  theory::Fifths distance = 0;
  score::HarmonyCause cause;

  bool sounds_like(const PlayedChord& other) const {
    return chord.symbol == other.chord.symbol && chord.intervals == other.chord.intervals && key == other.key;
  }
  void keep(State& state) { state("chord key at distance cause", chord, key, at, distance, cause); }
};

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
  void take_over() override { plan_bar(); }
  void follow_settings() override { plan_bar(); }

  // The playhead is asked in every bar, so that the progression begins again when it comes back.
  void plan_bar() {
    const theory::Progression& progression = performance_.settings().progression;
    const std::int64_t index =
        performance_.form().play_bar_of(is_in_charge() ? progression : theory::Progression{});
    ++plans_;
    performance_.harmony.upcoming.reset();
    if (!is_in_charge()) performance_.harmony.set_distance(0);
    if (!is_in_charge()) return played_.reset();

    const Form& form = performance_.form();
    const Bar bar = performance_.clock.bar();
    const Tonality tonality = tonality_in(form.this_bar(), form, performance_.harmony);
    const Tonality coming = tonality_in(form.coming_bar(), form, performance_.harmony);
    const std::vector<theory::PlacedChord> chords = is_pivot(tonality, coming)
                                                        ? pivot_bar(index, tonality, coming)
                                                        : varied_bar(form.this_bar(), bar, index, tonality);
    for (auto one = chords.begin(); one != chords.end(); ++one) {
      const bool is_last = one + 1 == chords.end();
      const auto upcoming =
          is_last ? first_of_next_bar(coming)
                  : Harmony::Upcoming{bar.start + one[1].place, one[1].chord.bass.pitch_class()};
      const theory::Fifths distance = (one->key == tonality.key ? tonality : coming).distance;
      const Task task =
          play_({one->chord, one->key, bar.start + one->place, distance, one->cause}, upcoming, plans_);
      const BeatTicks place = performance_.clock.now() - bar.start;
      if (one->place > place) performance_.clock.at(bar.start + one->place, task, Phase::harmony);
      else if (is_last || one[1].place > place) task.run();
    }
  }

  // A change of key that the composer has written out is left as it is, unless the progression has some
  // freedom.
  bool is_pivot(const Tonality& now, const Tonality& coming) const {
    const Form& form = performance_.form();
    return form.has_coming_bar() && coming.has_chords &&
           now.key.tonic.pitch_class() != coming.key.tonic.pitch_class() &&
           (now.distance != coming.distance || form.settings().freedom > Share{});
  }

  /// With the notes that the tunes have planned for it.
  theory::ChordBar written_bar(const BarView& view, const Bar& bar, std::int64_t index,
                               const Tonality& tonality, bool heeds_only_written) const {
    theory::ChordBar written{bar.meter, chords_in(view.settings.progression, index, bar.meter, tonality)};
    for (const Ear::Note& note : performance_.voices.ear().notes_between(bar.start, bar.end())) {
      if (note.is_written || !heeds_only_written)
        written.tune.push_back({note.pitch, note.from - bar.start, note.to - bar.start});
    }
    return written;
  }

  // A tune that is not written finds its way into the new chords as it plays.
  std::vector<theory::PlacedChord> pivot_bar(std::int64_t index, const Tonality& now,
                                             const Tonality& coming) const {
    const Form& form = performance_.form();
    const auto chords =
        mapped(form.coming_bar().settings.progression.chords(), [&](const theory::ChordSymbol& symbol) {
          return theory::moved(symbol, coming.key, coming.distance);
        });
    return theory::pivoted(written_bar(form.this_bar(), performance_.clock.bar(), index, now, true),
                           coming.key, chords);
  }

  // The first lap and the theme's return are as written. So is a bar in which a tune may begin, since its
  // notes are not known yet.
  std::vector<theory::PlacedChord> varied_bar(const BarView& view, const Bar& bar, std::int64_t index,
                                              const Tonality& tonality) const {
    const theory::Progression& progression = view.settings.progression;
    const std::int64_t lap = progression.bars_a_lap(bar.meter);
    if (view.settings.freedom == Share{} || view.form.count < lap || view.stage.is(Episode::theme) ||
        index % lap == 0 || view.form.bar_in_section % view.settings.phrase_bars == 0 ||
        performance_.voices.ear().may_begin_in(bar))
      return chords_in(progression, index, bar.meter, tonality);
    Rng rng(performance_.piece.seed, "substitution", view.form.count);
    return theory::substituted(written_bar(view, bar, index, tonality, false),
                               chord_after(view, index, tonality), (index + 1) % lap == 0,
                               view.settings.freedom, rng);
  }

  theory::Chord chord_after(const BarView& view, std::int64_t index, const Tonality& tonality) const {
    const Form& form = performance_.form();
    const BarView next = form.coming_bar();
    if (view.number == next.number || !next.settings.is_led_by(progression_source))
      return chords_in(view.settings.progression, index + 1, view.settings.meter, tonality).front().chord;
    return chords_in(next.settings.progression, form.bar_in_lap(next), next.settings.meter,
                     tonality_in(next, form, performance_.harmony))
        .front()
        .chord;
  }

  /// Empty unless a chord begins on that bar line.
  std::optional<Harmony::Upcoming> first_of_next_bar(const Tonality& tonality) const {
    if (!tonality.has_chords) return std::nullopt;
    const BarView next = performance_.form().coming_bar();
    const Bar bar{next.number, performance_.clock.bar().end(), next.settings.meter};
    const theory::PlacedChord first =
        varied_bar(next, bar, performance_.form().bar_in_lap(next), tonality).front();
    if (first.place != BeatTicks{}) return std::nullopt;
    return {{bar.start, first.chord.bass.pitch_class()}};
  }

  void play(const PlayedChord& next, const std::optional<Harmony::Upcoming>& upcoming, std::int64_t plan) {
    if (plan != plans_) return;
    performance_.harmony.upcoming = upcoming;
    if (played_ && played_->sounds_like(next) &&
        (next.at < performance_.clock.now() || next.at == played_->at))
      return;
    const bool opens = !played_ && performance_.clock.now() == BeatTicks{};
    played_ = next;
    performance_.harmony.set_distance(next.distance);
    performance_.publish(performance_.harmony.take(opens ? "start" : next.cause, next.chord, next.key));
  }

  std::optional<PlayedChord> played_;
  /// A bar may be planned again on its bar line, and only the last plan plays.
  std::int64_t plans_ = 0;
  Action<PlayedChord, std::optional<Harmony::Upcoming>, std::int64_t> play_{performance_.clock, "play", this,
                                                                            &Chart::play};
};

}  // namespace

std::unique_ptr<Part> make_chart(Performance& performance) { return std::make_unique<Chart>(performance); }

}  // namespace crosstown::composer
