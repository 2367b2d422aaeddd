// Plays phrases in turn: as they are written, or with some freedom to develop them. It is what a new layer
// has unless it names another generator, and with no phrases it plays only what a script or a signal gives
// it. `melody` is the same with more freedom, and invents a theme if it has none.
#include <map>

#include "composer/chart.hpp"
#include "composer/phrase_player.hpp"

namespace crosstown::composer {

namespace {

using theory::Treatment;

struct PhraseSettings : Touch {
  std::vector<NameInUse> phrases;
  std::optional<int> every;
  int from_bar = 1;
  Share freedom;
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

struct MelodySettings : PhraseSettings {
  MelodySettings() { freedom = percent(50); }
};

/// Chooses what to do with a theme each time that it comes.
class Variations {
 public:
  explicit Variations(Seed seed) : seed_(seed), rng_(seed, "variations") {}

  // Every fourth time the theme comes back, so that it is never forgotten.
  Statement next(Statement plain, Share freedom, theory::Key key, const Meter& meter) {
    const int time = times_[plain.name]++;
    if (freedom == Share{} || time == 0) return plain;
    rng_ = Rng(seed_, "variations of " + plain.name, time);
    const bool has_rested = std::exchange(has_rested_, false);
    if (time % 4 == 0 || !rng_.chance(std::min(whole_share, freedom * 3 / 2))) {
      if (freedom > percent(50)) treat(plain, Treatment::fitted, key, meter);
      return plain;
    }
    if (!has_rested && freedom >= percent(30) && rng_.chance(freedom / 5)) {
      has_rested_ = true;
      plain.phrase.notes.clear();
      plain.phrase.controls.clear();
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

  void keep(State& state) { state("times last_choice has_rested", times_, last_choice_, has_rested_); }

 private:
  void treat(Statement& statement, Treatment treatment, theory::Key key, const Meter& meter) {
    statement.phrase = developed(statement.phrase, treatment, key, meter, rng_);
    statement.treatment = treatment;
    statement.fit = std::max(statement.fit, Fit::chord);
  }

  Seed seed_;
  /// It starts afresh with each statement, so that an edit to one phrase leaves the others as they were.
  Rng rng_;
  std::map<std::string, int> times_;
  int last_choice_ = 0;
  bool has_rested_ = false;
};

/// A layer's phrases, laid end to end over bars of one metre.
struct Rotation {
  /// A phrase's turn, and how far into it a bar lies.
  struct Turn {
    SharedPhrase phrase;
    std::int64_t bar;
  };

  const PhraseSettings& keys;
  Meter meter;
  std::vector<SharedPhrase> phrases;

  /// Each of its bars starts on a bar line, and so keeps its chord. But one that must be played as written,
  /// and has longer bars, runs straight on and loses no note.
  BeatTicks taken_a_bar(const theory::Phrase& phrase) const {
    const BeatTicks written = phrase.bar_length.value_or(meter.length());
    return keys.freedom > Share{} ? written : std::min(meter.length(), written);
  }

  std::int64_t bars_of(const theory::Phrase& phrase) const {
    return keys.every ? *keys.every : round_up(phrase.length, taken_a_bar(phrase)) / taken_a_bar(phrase);
  }

  /// The same for two rotations that play the same, and empty for one that plays nothing.
  std::string material() const {
    std::string text;
    for (const SharedPhrase& phrase : phrases)
      text += fmt::format("{} {} {};", phrase->name, phrase->fingerprint, bars_of(*phrase));
    return text;
  }

  /// `bar` counts from 0. It is empty before the first phrase begins.
  std::optional<Turn> turn_at(std::int64_t bar) const {
    bar -= keys.from_bar - 1;
    if (phrases.empty() || bar < 0) return std::nullopt;
    std::int64_t lap = 0;
    for (const SharedPhrase& phrase : phrases) lap += bars_of(*phrase);
    auto phrase = phrases.begin();
    for (bar %= std::max<std::int64_t>(1, lap); bar >= bars_of(**phrase); ++phrase) bar -= bars_of(**phrase);
    return Turn{*phrase, bar};
  }
};

// The whole line moves by octaves. What still lies outside is brought in as it is sung.
void keep_in_range(std::vector<theory::PhraseNote>& notes, theory::PitchRange range) {
  if (notes.empty()) return;
  const auto [low, high] = std::ranges::minmax(notes, {}, &theory::PhraseNote::pitch);
  const theory::Pitch middle = (low.pitch + high.pitch) / 2;
  const theory::Semitones room = std::max(6, (range.high - range.low - high.pitch + low.pitch) / 2);
  const theory::Semitones shift =
      theory::within(middle, (range.low + range.high) / 2 - room, (range.low + range.high) / 2 + room) -
      middle;
  for (theory::PhraseNote& note : notes) note.pitch += shift;
}

template <class Keys>
class Phrases final : public Generator<Keys> {
  using Base = Generator<Keys>;
  using Base::clock_, Base::context_, Base::form_, Base::harmony_, Base::layer_, Base::seed_, Base::settings_,
      Base::voices_;

 public:
  explicit Phrases(const LayerContext& context)
      : Base(context),
        phrases_(context, [this](std::int64_t ticket) { return touch_for(ticket); }),
        variations_(seed_) {
    clock_.plan_every_bar([this] { begin_bar(); });
  }

  void on_settings(score::MixMove /*move*/) override { phrases_.player().let_go_if_disabled(settings_); }
  void on_next_bar() override {
    if (clock_.bar().number == begun_bar_) plan_pickup();
  }

  // The line goes to the nearest tone of each chord, and at last to the root.
  void on_cadence(const ClosingChord& chord) override {
    if (!phrases_.pitch() || material_.empty() || voices_.is_resting(*layer_)) return;
    theory::PitchSet root;
    root.add(harmony_.scale().root());
    closing_pitch_ =
        (chord.is_last ? root : harmony_.chord_tones()).nearest(closing_pitch_.value_or(*phrases_.pitch()));
    phrases_.player().play(settings_, {closing_pitch_, chord.length, 0.9});
  }

  void keep(State& state) override {
    state("phrases variations material playhead entries", phrases_, variations_, material_, playhead_,
          entries_);
    state("begun_bar playing statement pickup pickups", begun_bar_, playing_, statement_, pickup_, pickups_);
  }

 private:
  /// What tells one turn from any other.
  struct Occasion {
    /// The form's count at its first bar line.
    std::int64_t count;
    std::string material;
    std::string phrase;

    void keep(State& state) { state("count material phrase", count, material, phrase); }
    friend bool operator==(const Occasion&, const Occasion&) = default;
  };

  /// A turn that begins at the next bar line, with the keys that it will have there.
  struct Pickup {
    Occasion occasion;
    Tonality tonality;
    PhraseSettings keys;
    Meter meter;
    /// Empty until the pickup begins.
    std::optional<SharedStatement> statement;
    /// From 1.
    std::int64_t ticket = 0;

    void keep(State& state) {
      state("occasion tonality keys meter statement ticket", occasion, tonality, keys, meter, statement,
            ticket);
    }
  };

  void begin_bar() {
    const FormPlace& form = form_.place();
    const Rotation rotation = rotation_of(settings_, form_.settings().phrases, clock_.bar().meter);
    const std::string material = rotation.material();
    const auto turn = turn_in(form_.this_bar(), rotation, playhead_);
    const std::optional<Occasion> occasion =
        turn ? std::optional(Occasion{form.count - turn->bar, material, turn->phrase->name}) : std::nullopt;
    const std::optional<Pickup> pickup = std::exchange(pickup_, {});
    const bool has_led_in = pickup && pickup->statement && pickup->occasion == occasion;

    const bool jumps = std::exchange(entries_, form.entries) != form.entries && form.jumps();
    if (std::exchange(material_, material) != material || jumps) {
      playing_.reset();
      phrases_.player().let_go(score::ReleaseReason::replaced,
                               has_led_in ? std::optional<std::string_view>(occasion->phrase) : std::nullopt);
    }
    if (playing_ != occasion) voices_.ear().give_up(statement_, clock_.now());
    if (has_led_in) statement_ = *pickup->statement;
    if (playing_ != occasion || !turn) phrases_.rest_controllers(has_led_in ? statement_ : nullptr);
    if (std::exchange(playing_, occasion) != occasion && turn && !has_led_in)
      statement_ = voices_.is_resting(*layer_)
                       ? nullptr
                       : state(turn->phrase, settings_, Tonality::of(harmony_), rotation.meter);
    if (turn && statement_) play_bar(rotation.taken_a_bar(*turn->phrase), turn->bar);
    begun_bar_ = clock_.bar().number;
    plan_pickup();
  }

  void play_bar(BeatTicks taken_a_bar, std::int64_t bar) {
    const BeatTicks from = taken_a_bar * bar;
    phrases_.schedule({statement_, clock_.bar().start - from, from,
                       from + std::min(taken_a_bar, clock_.bar().meter.length())});
  }

  // It belongs to whatever follows, which may change until the last moment.
  void plan_pickup() {
    const BarView next = form_.coming_bar();
    const auto& keys = static_cast<const PhraseSettings&>(*next.settings.layers.at(*layer_).traits().touch);
    const Rotation rotation = rotation_of(keys, next.settings.phrases, next.settings.meter);
    Playhead playhead = playhead_;
    const auto turn = turn_in(next, rotation, playhead);
    if (!form_.has_coming_bar() || next.form.joins_bar(form_.place()) || !turn || turn->bar != 0 ||
        turn->phrase->pickup == BeatTicks{})
      return pickup_.reset();

    Pickup plan{
        {next.form.count, rotation.material(), turn->phrase->name}, tonality_of(next), keys, rotation.meter};
    if (pickup_ && pickup_->occasion == plan.occasion && pickup_->tonality == plan.tonality) {
      pickup_->keys = keys;
      return;
    }
    plan.ticket = ++pickups_;
    pickup_ = std::move(plan);
    const BeatTicks start = std::max(clock_.bar().start, clock_.bar().end() - turn->phrase->pickup);
    if (start >= clock_.now()) clock_.at(start, play_pickup_(turn->phrase, pickups_), Phase::rhythm);
  }

  void play_pickup(const SharedPhrase& phrase, std::int64_t ticket) {
    if (!pickup_ || pickup_->ticket != ticket) return;
    const SharedStatement statement = form_.rests_in(*layer_, form_.coming_bar())
                                          ? nullptr
                                          : state(phrase, pickup_->keys, pickup_->tonality, pickup_->meter);
    pickup_->statement = statement;
    if (!statement) return;
    const BeatTicks bar_line = clock_.bar().end();
    phrases_.schedule({statement, bar_line, clock_.now() - bar_line, {}, ticket});
  }

  std::optional<Touch> touch_for(std::int64_t ticket) const {
    const bool plays = ticket == 0 ? settings_.enabled : pickup_ && pickup_->ticket == ticket;
    if (!plays || voices_.is_taken(*layer_)) return std::nullopt;
    return ticket == 0 ? static_cast<const Touch&>(settings_) : static_cast<const Touch&>(pickup_->keys);
  }

  // A layer that comes in while the chords go on joins them where they are.
  std::optional<Rotation::Turn> turn_in(const BarView& bar, const Rotation& rotation,
                                        Playhead<std::string>& playhead) const {
    return rotation.turn_at(
        playhead.bar(bar.form, rotation.material(), [&] { return form_.bar_in_lap(bar); }));
  }

  Tonality tonality_of(const BarView& bar) const {
    if (!bar.settings.is_led_by(progression_source)) return {harmony_.key(), false};
    return {key_of(bar.settings, harmony_.tonic()), true};
  }

  Rotation rotation_of(const PhraseSettings& keys, const PhraseBook& book, const Meter& meter) {
    Rotation rotation{keys, meter};
    if (!keys.enabled) return rotation;
    for (const NameInUse& name : keys.phrases) {
      if (SharedPhrase phrase = book.find(name.name)) rotation.phrases.push_back(phrase);
    }
    if (std::is_same_v<Keys, MelodySettings> && keys.phrases.empty())
      rotation.phrases.push_back(invented(meter));
    return rotation;
  }

  SharedPhrase invented(const Meter& meter) {
    if (invented_ && invented_->meter == meter) return invented_;
    Rng rng(seed_, "theme");
    return invented_ = std::make_shared<const NamedPhrase>(NamedPhrase{
               theory::invent_theme(meter, rng), "invented", {}, "", meter, checksum(meter.text())});
  }

  SharedStatement state(const SharedPhrase& phrase, const PhraseSettings& keys, const Tonality& tonality,
                        const Meter& meter) {
    const bool is_invented = keys.phrases.empty();
    const Statement plain =
        statement_of(*phrase, tonality, is_invented ? Fit::chord : keys.fit, keys.transpose);
    Statement statement = variations_.next(plain, keys.freedom, tonality.key, meter);
    if (keys.range && (statement.treatment || is_invented)) {
      keep_in_range(statement.phrase.notes, *keys.range);
      statement.range = *keys.range;
    }
    return std::make_shared<const Statement>(std::move(statement));
  }

  PhrasePlayer phrases_;
  Variations variations_;
  SharedPhrase invented_;
  std::string material_;
  Playhead<std::string> playhead_;
  std::int64_t entries_ = 0;
  /// The number of the last bar whose notes it has planned.
  std::int64_t begun_bar_ = 0;
  std::optional<Occasion> playing_;
  /// Null for a turn in which the layer rests.
  SharedStatement statement_;
  std::optional<Pickup> pickup_;
  std::int64_t pickups_ = 0;
  std::optional<theory::Pitch> closing_pitch_;
  Action<SharedPhrase, std::int64_t> play_pickup_{clock_, "pickup", this, &Phrases::play_pickup};
};

score::Layer phrase_row(std::string_view generator) {
  return {.generator = generator,
          .voices = {.priority = 6},
          .reverb = percent(25),
          .echo = percent(30),
          .bearing = {.sets_register = true, .sets_groove = true},
          .look = {.height = 56}};
}

}  // namespace

LayerSettings generators::notes() {
  return LayerSettings::of<Phrases<PhraseSettings>>(
      "Plays phrases in turn. A new layer has this generator unless it names another.", phrase_row("notes"));
}
LayerSettings generators::melody() {
  return LayerSettings::of<Phrases<MelodySettings>>(
      "Plays phrases in turn, with some freedom to develop them.", phrase_row("melody"));
}

}  // namespace crosstown::composer
