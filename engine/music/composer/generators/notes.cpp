// Plays phrases in turn: as they are written, or with some freedom to develop them. It is what a new layer
// has unless it names another generator, and with no phrases it plays only what a script or a signal gives
// it. `melody` is the same with more freedom, and invents a theme if it has none.
#include "composer/chart.hpp"
#include "composer/generators/rotation.hpp"
#include "composer/phrase_player.hpp"

namespace crosstown::composer {

namespace {

const PhraseSettings& phrase_keys_of(const LayerSettings& layer) {
  return static_cast<const PhraseSettings&>(*layer.traits().touch);
}

/// Moves the line by so much, and then by the octaves that leave the least of it outside the range.
void move_within(std::vector<theory::PhraseNote>& notes, theory::Semitones shift, theory::PitchRange range) {
  if (notes.empty()) return;
  const theory::Pitch low = std::ranges::min(notes, {}, &theory::PhraseNote::pitch).pitch + shift;
  const theory::Pitch high = std::ranges::max(notes, {}, &theory::PhraseNote::pitch).pitch + shift;
  const auto excess = [&](theory::Semitones move) {
    return std::max(0, range.low - low - move) + std::max(0, high + move - range.high);
  };
  shift += std::ranges::min(std::array{0, -12, 12, -24, 24, -36, 36}, {}, excess);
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
        variations_(seed_, context.shared_seed) {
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
    /// Empty until the pickup begins.
    std::optional<SharedStatement> statement;
    /// From 1.
    std::int64_t ticket = 0;

    void keep(State& state) {
      state("occasion tonality keys statement ticket", occasion, tonality, keys, statement, ticket);
    }
  };

  void begin_bar() {
    const FormPlace& form = form_.place();
    const PhraseSettings keys = keys_in(form_.this_bar());
    const Rotation rotation = rotation_of(keys, form_.settings(), clock_.bar().meter);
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
      statement_ = voices_.is_resting(*layer_) ? nullptr
                                               : state(*turn, keys, form_.this_bar(), Tonality::of(harmony_));
    if (turn && statement_) play_bar(rotation.taken_a_bar(*turn->phrase), turn->bar);
    begun_bar_ = clock_.bar().number;
    plan_pickup();
  }

  // A section may take the music to another key in the middle of a phrase.
  void play_bar(BeatTicks taken_a_bar, std::int64_t bar) {
    if (statement_->distance != harmony_.distance()) {
      Statement moved = *statement_;
      move_within(moved.phrase.notes, harmony_.shift() - theory::shift_for(moved.distance),
                  settings_.range.value_or(theory::PitchRange{}));
      moved.distance = harmony_.distance();
      statement_ = std::make_shared<const Statement>(std::move(moved));
    }
    const BeatTicks from = taken_a_bar * bar;
    phrases_.schedule({statement_, clock_.bar().start - from, from,
                       from + std::min(taken_a_bar, clock_.bar().meter.length())});
  }

  // It belongs to whatever follows, which may change until the last moment.
  void plan_pickup() {
    const BarView next = form_.coming_bar();
    const PhraseSettings keys = keys_in(next);
    const Rotation rotation = rotation_of(keys, next.settings, next.settings.meter);
    Playhead playhead = playhead_;
    const auto turn = turn_in(next, rotation, playhead);
    if (!form_.has_coming_bar() || next.form.joins_bar(form_.place()) || !turn || turn->bar != 0 ||
        turn->phrase->pickup == BeatTicks{})
      return pickup_.reset();

    Pickup plan{
        {next.form.count, rotation.material(), turn->phrase->name}, tonality_in(next, form_, harmony_), keys};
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
    const SharedStatement statement =
        form_.rests_in(*layer_, form_.coming_bar())
            ? nullptr
            : state({phrase, 0}, pickup_->keys, form_.coming_bar(), pickup_->tonality);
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

  // A layer that comes in while the chords go on joins them where they are. The theme's return in a long form
  // is that of the first phrase.
  std::optional<Rotation::Turn> turn_in(const BarView& bar, const Rotation& rotation,
                                        Playhead<std::string>& playhead) const {
    auto turn =
        rotation.turn_at(playhead.bar(bar.form, rotation.material(), [&] { return form_.bar_in_lap(bar); }));
    if (turn && bar.stage.is(Episode::theme) && bar.form.count - turn->bar == bar.stage.began_at &&
        rotation.bars_of(*turn->phrase) == rotation.bars_of(*rotation.phrases.front()))
      turn->phrase = rotation.phrases.front();
    return turn;
  }

  bool has_taken_over(const BarView& bar) const {
    return form_.deputy_in(bar) == &bar.settings.layers.at(*layer_);
  }

  /// A layer that has taken over the lead has its phrases and its freedom, with its own touch and range.
  PhraseSettings keys_in(const BarView& bar) const {
    const PhraseSettings& own = phrase_keys_of(bar.settings.layers.at(*layer_));
    if (!has_taken_over(bar)) return own;
    PhraseSettings keys = phrase_keys_of(*first_lead(bar.settings));
    const Touch& touch = own;
    static_cast<Touch&>(keys) = touch;
    keys.range = own.range;
    return keys;
  }

  // One that only waits to take over the lead needs no theme of its own.
  Rotation rotation_of(const PhraseSettings& keys, const composer::Settings& music, const Meter& meter) {
    Rotation rotation{keys, meter};
    if (!keys.enabled) return rotation;
    for (const NameInUse& name : keys.phrases) {
      if (SharedPhrase phrase = music.phrases.find(name.name)) rotation.phrases.push_back(phrase);
    }
    if (std::is_same_v<Keys, MelodySettings> && keys.phrases.empty() &&
        find_name(layer_->name, names_in(music.long_form.leads)).value_or(0) == 0)
      rotation.phrases.push_back(invented(meter));
    return rotation;
  }

  SharedPhrase invented(const Meter& meter) {
    if (invented_ && invented_->meter == meter) return invented_;
    Rng rng(seed_, "theme");
    return invented_ = std::make_shared<const NamedPhrase>(NamedPhrase{
               theory::invent_theme(meter, rng), "invented", {}, "", meter, checksum(meter.text())});
  }

  SharedStatement state(const Rotation::Turn& turn, const PhraseSettings& keys, const BarView& bar,
                        const Tonality& tonality) {
    const bool is_invented = keys.phrases.empty();
    const theory::PitchRange range = keys.range.value_or(theory::PitchRange{});
    const Tonality home{theory::moved(tonality.key, -tonality.distance), tonality.has_chords};
    Statement plain = statement_of(*turn.phrase, home, is_invented ? Fit::chord : keys.fit, keys.transpose);
    plain.distance = tonality.distance;
    if (is_invented || plain.distance != 0 || has_taken_over(bar))
      move_within(plain.phrase.notes, theory::shift_for(plain.distance), range);
    Statement statement =
        variations_.next(std::move(plain), {keys.freedom, keys.development, bar.stage, has_taken_over(bar),
                                            keys.range, [&] { return backing_of(turn, bar, tonality); }});
    if (statement.treatment || is_invented) statement.range = range;
    return std::make_shared<const Statement>(std::move(statement));
  }

  /// The chords that a turn will have if the section lasts. The network's cannot be foreseen.
  theory::Backing backing_of(const Rotation::Turn& turn, const BarView& bar, const Tonality& tonality) const {
    const Meter& meter = bar.settings.meter;
    theory::Backing backing{tonality.key, meter};
    const theory::Progression& progression = bar.settings.progression;
    const BeatTicks written = turn.phrase->bar_length.value_or(meter.length());
    const std::int64_t lap = bar.settings.is_led_by(progression_source) ? progression.bars_a_lap(meter) : 0;
    const std::int64_t first = lap > 0 ? form_.bar_in_lap(bar) + lap - turn.bar % lap : 0;
    for (std::int64_t index = 0; lap > 0 && written * index < turn.phrase->length; ++index) {
      for (const theory::PlacedChord& one : chords_in(progression, first + index, meter, tonality)) {
        const theory::PitchSet scale = one.chord.scale_in(one.key).tones();
        if (one.place < written)
          backing.changes.push_back({written * index + std::max(one.place, BeatTicks{}),
                                     one.chord.is_silent ? scale : one.chord.tones(), scale});
      }
    }
    if (backing.changes.empty())
      backing.changes.push_back({{}, harmony_.chord_tones(), harmony_.scale().tones()});
    return backing;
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
