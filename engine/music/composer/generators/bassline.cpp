// A bass that moves. Each chord begins on its bass note, and the style says what comes after.
#include "composer/generators/accompanist.hpp"

namespace crosstown::composer {

namespace {

enum class BassStyle { roots, fifths, octaves, walking, drone };

constexpr auto names_of(BassStyle /*unused*/) {
  return name_array("roots", "fifths", "octaves", "walking", "drone");
}

struct BasslineSettings : AccompanimentSettings {
  BassStyle style = BassStyle::fifths;

  BasslineSettings() {
    sound = &sounds::round_bass;
    velocity = 96;
    hold = 0.92;
    usual_release = seconds(0.12);
    range = {33, 52};
    room = {};
  }

  void keys(auto& key) {
    AccompanimentSettings::keys(key);
    key("style", style,
        "What it plays after the bass note of a chord. A drone holds the tonic under every chord that allows "
        "it.");
  }
};

class Bassline final : public Accompanist<BasslineSettings> {
 public:
  using Accompanist::Accompanist;

  static constexpr Share joins_at = percent(30);

  void on_chord() override { turn_ = 0; }
  void keep(State& state) override {
    Accompanist::keep(state);
    state("pitch turn direction", pitch_, turn_, direction_);
  }

 private:
  std::vector<Hit> plain_hits(const Meter& meter) const override {
    return settings_.style == BassStyle::walking ? hits_at(meter.pulses()) : Accompanist::plain_hits(meter);
  }

  /// In the octave nearest to the last note.
  theory::Pitch near(theory::PitchClass tone) const { return settings_.range.fold(tone.from(pitch_ - 6)); }
  /// In the lowest octave, which leaves room above.
  theory::Pitch low(theory::PitchClass tone) const { return tone.from(settings_.range.low); }

  theory::Pitch next_pitch(const Hit& hit) {
    if (hit.place == BeatTicks{} && settings_.style != BassStyle::walking) turn_ = 0;
    const bool is_first = turn_ == 0;
    const bool is_odd = turn_++ % 2 == 1;
    const theory::Pitch bass = low(harmony_.bass());
    const theory::PitchClass tonic = harmony_.key().tonic.pitch_class();
    switch (settings_.style) {
      case BassStyle::roots: return near(harmony_.bass());
      case BassStyle::fifths:
        return is_odd ? settings_.range.fold(harmony_.chord_tones().nearest(bass + theory::fifth)) : bass;
      case BassStyle::octaves: return is_odd ? settings_.range.fold(bass + theory::octave) : bass;
      case BassStyle::walking: return is_first ? near(harmony_.bass()) : walked(hit);
      case BassStyle::drone: return harmony_.scale().tones().contains(tonic) ? low(tonic) : bass;
    }
    return bass;
  }

  // The last step before a chord lies next to its bass note. Strong steps take tones of the chord, and the
  // rest pass.
  theory::Pitch walked(const Hit& hit) {
    const theory::PitchSet scale = harmony_.scale().tones();
    const theory::PitchRange range = settings_.range;
    if (harmony_.upcoming && clock_.unswung_now() + hit.room >= harmony_.upcoming->at) {
      const theory::Pitch goal = near(harmony_.upcoming->bass);
      const int side = pitch_ > goal ? 1 : -1;
      const theory::Pitch beside = scale.climb(goal, side);
      return beside != pitch_ && range.contains(beside) ? beside : range.fold(scale.climb(goal, -side));
    }
    if (turn_ == 2) direction_ = rng_.chance(share(maths::progress(pitch_, range.low, range.high))) ? -1 : 1;
    const bool takes_chord = clock_.bar().meter.is_strong(hit.place) || rng_.chance(percent(55));
    const theory::PitchSet tones = takes_chord ? harmony_.chord_tones() : scale;
    if (!range.contains(tones.climb(pitch_, direction_))) direction_ = -direction_;
    return tones.climb(pitch_, direction_);
  }

  void play(const Hit& hit, double stress) override {
    pitch_ = next_pitch(hit);
    sound(hit.length, stress);
  }

  // It gives way by an octave, or to the root or the fifth. A drone is there to be leant on.
  void sound(BeatTicks length, double stress) {
    const theory::PitchClass root = harmony_.scale().root();
    theory::PitchSet tones;
    tones.add(root);
    if (harmony_.chord_tones().contains(root + theory::fifth)) tones.add(root + theory::fifth);
    const Role role = settings_.style == BassStyle::drone ? Role::fixed : Role::line;
    player_.play(
        settings_,
        {.pitch = pitch_, .length = length, .stress = stress, .leeway = {role, tones, settings_.range}});
  }

  bool moves_with_chords() const override { return settings_.style != BassStyle::drone; }

  void play_closing(BeatTicks length) override {
    pitch_ = low(harmony_.bass());
    sound(scaled(length, 1 / settings_.hold), 1);
  }

  theory::Pitch pitch_ = settings_.range.low + 7;
  /// Counts notes since the chord came.
  std::size_t turn_ = 0;
  int direction_ = 1;
};

}  // namespace

LayerSettings generators::bassline() {
  return LayerSettings::of<Bassline>(
      "Plays a bass that moves, starting each chord on its bass note.",
      {.generator = "bassline",
       .voices = {.priority = 5, .harmony_fade = seconds(0.1), .needs_chord = true},
       .reverb = percent(4),
       .bearing = {.sets_groove = true},
       .look = {.height = 36, .reason = "a step of the bass under {scale}"}});
}

}  // namespace crosstown::composer
