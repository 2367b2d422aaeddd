// Chords in a rhythm, each voiced close to the last.
#include "composer/generators/accompanist.hpp"

namespace crosstown::composer {

namespace {

struct CompSettings : AccompanimentSettings {
  int voices = 4;
  BeatTicks roll;

  CompSettings() {
    sound = &sounds::electric_piano;
    velocity = 66;
    hold = 0.9;
    usual_release = seconds(0.15);
    spread = 0.3;
    range = {52, 76};
  }

  void keys(auto& key) {
    AccompanimentSettings::keys(key);
    key("voices", voices, "How many notes each chord has.", Range{1, 8, "notes"});
    key("roll", roll, "The time between them, as in a strum. It goes up on a pulse, and down between pulses.",
        Range{0, 1});
  }
};

class Comp final : public Accompanist<CompSettings> {
 public:
  using Accompanist::Accompanist;

  static constexpr Share joins_at = percent(25);

  void keep(State& state) override {
    Accompanist::keep(state);
    state("homes tones voicing struck", homes_, tones_, voicing_, struck_);
  }

 private:
  /// The network has no chords, so its window stands in for one.
  theory::Chord chord() const {
    if (harmony_.chord()) return *harmony_.chord();
    const theory::NoteName root = harmony_.key().tonic;
    theory::Chord made{"", root, {}, root};
    for (theory::Fifths interval = 0; interval < theory::octave; ++interval) {
      if (harmony_.chord_tones().contains((root + interval).pitch_class()))
        made.intervals.push_back(interval);
    }
    return made;
  }

  const theory::Window& voicing() {
    theory::Window homes(settings_.voices);
    const theory::PitchRange range = settings_.range;
    const theory::Semitones gap = std::min(4, (range.high - range.low) / settings_.voices);
    for (int voice = 0; voice < settings_.voices; ++voice)
      homes[voice] = (range.low + range.high + gap * (2 * voice + 1 - settings_.voices)) / 2;
    const bool has_new_homes = std::exchange(homes_, homes) != homes;
    if (std::exchange(tones_, harmony_.chord_tones()) == harmony_.chord_tones() && !has_new_homes)
      return voicing_;
    voicing_ =
        theory::lead_to_chord(voicing_.size() == homes.size() ? voicing_ : homes, chord(), homes, range.low);
    for (theory::Pitch& pitch : voicing_) pitch = range.fold(pitch);
    std::ranges::sort(voicing_);
    return voicing_;
  }

  // Each note is softer the more there are, so that the chord is as loud as one note would be.
  void strike(BeatTicks length, double stress, bool rolls_down) {
    struck_.clear();
    const int count = settings_.voices;
    for (int index = 0; index < count; ++index) {
      const BeatTicks wait = std::min(settings_.roll * index, length * index / count);
      clock_.at(clock_.now() + wait, sound_(rolls_down ? count - 1 - index : index, length - wait,
                                            stress / std::sqrt(std::sqrt(count))));
    }
  }

  // A narrow range can fold two voices onto one pitch.
  void sound(int voice, BeatTicks length, double stress) {
    const theory::Pitch pitch = in_turn(voicing(), voice);
    if (std::ranges::count(struck_, pitch) > 0) return;
    Stroke one = stroke(pitch, length, stress);
    one.leeway.taken = voicing_;
    player_.play(settings_, one);
    struck_.push_back(pitch);
  }

  void play(const Hit& hit, double stress) override { strike(hit.length, stress, clock_.weight() < 0.6); }
  bool moves_with_chords() const override { return true; }
  void play_closing(BeatTicks length) override { strike(scaled(length, 1 / settings_.hold), 0.9, false); }

  theory::Window homes_;
  theory::PitchSet tones_;
  theory::Window voicing_;
  std::vector<theory::Pitch> struck_;
  Action<int, BeatTicks, double> sound_{clock_, "sound", this, &Comp::sound};
};

}  // namespace

LayerSettings generators::comp() {
  return LayerSettings::of<Comp>(
      "Plays chords in a rhythm, each voiced close to the last.",
      {.generator = "comp",
       .voices = {.priority = 4, .harmony_fade = seconds(0.15), .needs_chord = true},
       .reverb = percent(22),
       .echo = percent(15),
       .bearing = {.sets_register = true, .sets_groove = true},
       .look = {.height = 40, .reason = "a voice of {scale}"}});
}

}  // namespace crosstown::composer
