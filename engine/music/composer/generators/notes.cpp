// Plays phrases in turn: as they are written, or with some freedom to develop them. It is what a new layer
// has unless it names another generator, and with no phrases it plays only what a script or a signal gives
// it. `melody` is the same with more freedom, and invents a theme if it has none.
#include <map>

#include "composer/form.hpp"
#include "composer/generator.hpp"
#include "composer/hands.hpp"

namespace crosstown::composer {

namespace {

using theory::Treatment;

template <bool IsMelody>
struct PhraseSettings : Touch {
  std::vector<NameInUse> phrases;
  std::optional<int> every;
  int from_bar = 1;
  Share freedom = percent(IsMelody ? 50 : 0);
  Fit fit = Fit::none;
  theory::Semitones transpose = 0;
  std::optional<theory::PitchRange> range;

  void keys(auto& key) {
    Touch::keys(key);
    key("phrases", phrases, "The phrases to play, in turn.");
    key("every", every,
        "The time from the start of one phrase to the next. With none, each follows the last.",
        Range{1, 1024, "bars"});
    key("from_bar", from_bar, "The bar in which the first begins.", Range{1, 1024, "from 1"});
    key("freedom", freedom, "How far it may develop them. 0 plays them as written, and 1 is free.",
        any_share);
    key("fit", fit, "How far a plain statement gives way to the harmony.");
    key("transpose", transpose, "How far to move them.", Range{-48, 48, "semitones"});
    key("range", range,
        "The notes that the instrument has, such as G3..E6. Variations keep within it, and lint checks the "
        "phrases.");
  }
};

/// Chooses what to do with a theme each time that it comes.
class Variations {
 public:
  explicit Variations(Rng rng) : rng_(rng) {}

  // Every fourth time the theme comes back, so that it is never forgotten.
  Statement next(Statement plain, Share freedom, theory::Key key, const Meter& meter) {
    const int time = times_[plain.name]++;
    if (freedom == Share{} || time == 0) return plain;
    const bool has_rested = std::exchange(has_rested_, false);
    if (time % 4 == 0 || !rng_.chance(std::min(whole_share, freedom * 3 / 2))) {
      if (freedom > percent(50)) treat(plain, Treatment::fitted, key, meter);
      return plain;
    }
    if (!has_rested && freedom >= percent(30) && rng_.chance(freedom / 5)) {
      has_rested_ = true;
      plain.phrase.notes.clear();
      return plain;
    }
    const int furthest = 1 + static_cast<int>(std::min<std::int64_t>(4, freedom / percent(12)));
    int choice = rng_.between(1, furthest);
    if (choice == last_choice_) choice = choice % furthest + 1;
    treat(plain, static_cast<Treatment>(last_choice_ = choice), key, meter);
    if (choice > 1 && rng_.chance((freedom - percent(60)) * 2))
      plain.phrase = developed(plain.phrase, Treatment::ornament, key, meter, rng_);
    return plain;
  }

 private:
  void treat(Statement& statement, Treatment treatment, theory::Key key, const Meter& meter) {
    statement.phrase = developed(statement.phrase, treatment, key, meter, rng_);
    statement.treatment = treatment;
    statement.fit = std::max(statement.fit, Fit::chord);
  }

  Rng rng_;
  std::map<std::string, int> times_;
  int last_choice_ = 0;
  bool has_rested_ = false;
};

template <bool IsMelody>
class Phrases final : public Generator<PhraseSettings<IsMelody>> {
  using Base = Generator<PhraseSettings<IsMelody>>;
  using Base::layer_, Base::seed_, Base::settings_, Base::stage_;

 public:
  explicit Phrases(const typename Base::Seat& seat)
      : Base(seat), singer_(stage_, layer_, seed_), variations_(Rng(seed_, "variations")) {
    stage_.agenda.every_bar([this] { begin_bar(); });
  }

  // The line goes to the nearest tone of each chord, and at last to the root.
  void close(const ClosingChord& chord) override {
    if (!singer_.pitch() || material_.empty() || stage_.voices.is_resting(*layer_)) return;
    theory::PitchSet root;
    root.add(stage_.harmony.scale().root());
    closing_pitch_ = (chord.is_last ? root : stage_.harmony.chord_tones())
                         .nearest(closing_pitch_.value_or(*singer_.pitch()));
    singer_.hands().play(settings_, {closing_pitch_, chord.length, 0.9});
  }

 private:
  /// A phrase's turn, and how far into it a bar lies.
  struct Turn {
    std::size_t phrase;
    std::int64_t bar;
  };

  struct Begun {
    /// The form's count at its first bar line.
    std::int64_t count;
    std::shared_ptr<const Statement> statement;
  };

  void begin_bar() {
    gather_phrases();
    const std::int64_t bar = playhead_.bar(stage_.form, material_) + 1 - settings_.from_bar;
    if (std::exchange(entries_, stage_.form.entries) != stage_.form.entries &&
        (stage_.form.restarts || stage_.form.has_returned))
      playing_.reset();
    if (phrases_.empty()) return;
    if (bar >= 0) {
      const Turn turn = turn_at(bar);
      const std::int64_t count = stage_.form.count - turn.bar;
      if (coming_ && coming_->count == count) playing_ = std::exchange(coming_, {});
      if (!playing_ || playing_->count != count)
        playing_ = {count, state(turn, stage_.voices.is_resting(*layer_))};
      const BeatTicks taken = taken_a_bar(*phrases_[turn.phrase]);
      schedule(playing_->statement, taken * turn.bar, std::min(taken, stage_.bar().meter.length()));
    }
    if (bar >= -1) lead_in(turn_at(bar + 1));
  }

  void lead_in(Turn next) {
    if (next.bar != 0 || phrases_[next.phrase]->pickup == BeatTicks{}) return;
    coming_ = {stage_.form.count + 1,
               state(next, rests_in(stage_, *layer_, this->manner_, stage_.form.bar_in_section + 1))};
    const BeatTicks length = stage_.bar().meter.length();
    schedule(coming_->statement, BeatTicks{} - length, length);
  }

  void gather_phrases() {
    std::vector<SharedPhrase> phrases;
    for (const NameInUse& name : settings_.phrases) {
      if (SharedPhrase phrase = stage_.settings.phrases.find(name.name)) phrases.push_back(phrase);
    }
    if (IsMelody && settings_.phrases.empty()) phrases.push_back(invented());
    if (!settings_.enabled) phrases.clear();
    std::string material;
    for (const SharedPhrase& phrase : phrases)
      material += fmt::format("{} {} {};", phrase->name, phrase->fingerprint, bars_of(*phrase));
    phrases_ = std::move(phrases);
    if (std::exchange(material_, material) != material) playing_ = coming_ = std::nullopt;
  }

  SharedPhrase invented() {
    const Meter meter = stage_.bar().meter;
    if (invented_ && invented_->meter == meter) return invented_;
    Rng rng(seed_, "theme");
    return invented_ = std::make_shared<const NamedPhrase>(NamedPhrase{
               theory::invent_theme(meter, rng), "invented", {}, "", meter, Rng(0, meter.text()).next()});
  }

  /// Each of its bars starts on a bar line, and so keeps its chord. But one that must be played as written,
  /// and has longer bars, runs straight on and loses no note.
  BeatTicks taken_a_bar(const theory::Phrase& phrase) const {
    const BeatTicks length = stage_.bar().meter.length();
    const BeatTicks written = phrase.bar_length.value_or(length);
    return settings_.freedom > Share{} ? written : std::min(length, written);
  }

  std::int64_t bars_of(const theory::Phrase& phrase) const {
    return settings_.every ? *settings_.every
                           : round_up(phrase.length, taken_a_bar(phrase)) / taken_a_bar(phrase);
  }

  Turn turn_at(std::int64_t bar) const {
    std::int64_t lap = 0;
    for (const SharedPhrase& phrase : phrases_) lap += bars_of(*phrase);
    Turn turn{0, bar % std::max<std::int64_t>(1, lap)};
    while (turn.bar >= bars_of(*phrases_[turn.phrase])) turn.bar -= bars_of(*phrases_[turn.phrase++]);
    return turn;
  }

  /// Null for a turn in which the layer rests.
  std::shared_ptr<const Statement> state(Turn turn, bool rests) {
    if (rests) return nullptr;
    const SharedPhrase& phrase = phrases_[turn.phrase];
    const Statement plain =
        statement_of(*phrase, stage_, phrase == invented_ ? Fit::chord : settings_.fit, settings_.transpose);
    Statement statement =
        variations_.next(plain, settings_.freedom, stage_.harmony.key(), stage_.bar().meter);
    if (settings_.range && (statement.treatment || phrase == invented_)) {
      keep_in_range(statement.phrase.notes);
      statement.range = *settings_.range;
    }
    return std::make_shared<const Statement>(std::move(statement));
  }

  // The whole line moves by octaves. What still lies outside is brought in as it is sung.
  void keep_in_range(std::vector<theory::PhraseNote>& notes) const {
    if (notes.empty()) return;
    const theory::PitchRange range = *settings_.range;
    const auto [low, high] = std::ranges::minmax(notes, {}, &theory::PhraseNote::pitch);
    const theory::Pitch middle = (low.pitch + high.pitch) / 2;
    const theory::Semitones room = std::max(6, (range.high - range.low - high.pitch + low.pitch) / 2);
    const theory::Semitones shift =
        theory::within(middle, (range.low + range.high) / 2 - room, (range.low + range.high) / 2 + room) -
        middle;
    for (theory::PhraseNote& note : notes) note.pitch += shift;
  }

  /// The notes from `start` in the phrase, from this bar line on.
  void schedule(const std::shared_ptr<const Statement>& statement, BeatTicks start, BeatTicks length) {
    if (!statement) return;
    const std::vector<theory::PhraseNote>& notes = statement->phrase.notes;
    for (auto note = std::ranges::lower_bound(notes, start, {}, &theory::PhraseNote::at);
         note != notes.end() && note->at < start + length; ++note) {
      const BeatTicks onset = stage_.agenda.now() + note->at - start;
      theory::PhraseNote swung = *note;
      swung.length = this->swung(onset + note->length) - this->swung(onset);
      this->at(onset, [this, statement, swung] {
        if (stage_.agenda.now() >= stage_.busy_until[layer_->index])
          singer_.sing(*statement, swung, settings_);
      });
    }
  }

  Singer singer_;
  Variations variations_;
  std::vector<SharedPhrase> phrases_;
  SharedPhrase invented_;
  std::string material_;
  Playhead<std::string> playhead_;
  std::int64_t entries_ = 0;
  std::optional<Begun> playing_;
  /// The next statement, once its pickup has begun.
  std::optional<Begun> coming_;
  std::optional<theory::Pitch> closing_pitch_;
};

score::Layer phrase_row(std::string_view generator) {
  return {.generator = generator,
          .voices = {.priority = 6},
          .reverb = percent(25),
          .echo = percent(30),
          .midi_channel = 6,
          .bearing = {.sets_register = true, .sets_groove = true},
          .look = {.height = 56}};
}

}  // namespace

LayerSettings generators::notes() { return LayerSettings::of<Phrases<false>>(phrase_row("notes")); }
LayerSettings generators::melody() { return LayerSettings::of<Phrases<true>>(phrase_row("melody")); }

}  // namespace crosstown::composer
