// The root under each chord, repeated at leisure. A new note fades the last one out.
#include "city/music/city_music.hpp"

namespace crosstown::city {
namespace {

struct BassSettings {
  bool enabled = true;
  Sound sound = &sounds::round_bass;
  BeatTicks every = beats(8);

  void keys(auto& key) {
    key("enabled", enabled, "Whether the bass plays.");
    key("sound", sound, "The sound of the bass.");
    key("every", every, "The time between its notes. Each new chord also brings one.", Range{0.25, 256});
  }
};

class Bass final : public CityGenerator<BassSettings>, public BassPlayer {
 public:
  explicit Bass(const LayerContext& context)
      : CityGenerator(context), rng_(seed_, "bass"), next_note_(settings_.every) {
    every(settings_.every, repeat_);
  }

  void on_chord() override {
    play(root(), clock_.now() % one_beat == BeatTicks{} ? std::optional(one_beat) : std::nullopt);
  }
  composer::Task note_for_script(std::optional<WrittenPitch> pitch, bool is_reversed,
                                 BeatTicks grid) const override {
    return play_for_script_(pitch, is_reversed, grid);
  }
  void on_cadence(const ClosingChord& /*chord*/) override { play(root(), std::nullopt); }

  void keep(State& state) override { state("rng next_note note pitch", rng_, next_note_, note_, pitch_); }

 private:
  theory::Pitch root() const { return harmony_.low_root(); }

  /// Only the root, and perhaps the fifth, may go into the low register.
  theory::Pitch in_register(theory::Pitch pitch) const {
    const theory::Scale& scale = harmony_.scale();
    const theory::PitchClass tone(pitch);
    const bool may_go_low =
        tone == harmony_.bass() || (scale.allows_low_fifth() && tone == scale.root() + theory::fifth);
    return tone.from(may_go_low ? 40 : theory::lowest_voice);
  }

  void play_for_script(std::optional<WrittenPitch> pitch, bool is_reversed, BeatTicks grid) {
    play(in_register(pitch ? harmony_.scale().nearest(pitch->pitch) : root()), grid, is_reversed);
  }

  void repeat(BeatTicks grid) {
    if (clock_.now() < next_note_) return;
    const bool takes_fifth =
        rng_.chance(percent(30)) && harmony_.scale().allows_low_fifth() && pitch_ == root();
    play(takes_fifth ? (harmony_.scale().root() + theory::fifth).from(38) : root(), grid);
  }

  void play(theory::Pitch pitch, std::optional<BeatTicks> grid, bool reversed = false) {
    if (!settings_.enabled) return;
    voices_.release(note_, score::ReleaseReason::replaced, seconds(0.12));
    score::Note note{
        .layer = layer_, .sound = settings_.sound, .length = clock_.frames(seconds(5)), .pitch = pitch};
    note.gain = maths::blend(0.34, 0.46, city_.drive);
    note.fade_in = clock_.frames(seconds(maths::blend(harmony_.chord() ? 0.04 : 0.25, 0.01, city_.drive)));
    note.fade_out = clock_.frames(seconds(2));
    note.grid = grid;
    if (reversed) {
      note.length = clock_.frames(one_beat * 2);
      reverse(note);
    }
    note_ = voices_.play(note, {}, {composer::Role::line, theory::PitchSet{}, {28, 55}});
    pitch_ = pitch;
    next_note_ = clock_.now() + settings_.every / 2;
  }

  Rng rng_;
  BeatTicks next_note_;
  score::NoteId note_;
  theory::Pitch pitch_ = 0;
  Action<> repeat_{clock_, "repeat", [this] { repeat(settings_.every); }};
  Action<std::optional<WrittenPitch>, bool, BeatTicks> play_for_script_{clock_, "play", this,
                                                                        &Bass::play_for_script};
};

}  // namespace

LayerSettings generators::bass() {
  return LayerSettings::of<Bass>("Plays the root under each chord, and repeats it at leisure.",
                                 {.generator = "bass",
                                  .voices = {.priority = 5, .needs_chord = true},
                                  .bearing = {.sets_groove = true},
                                  .look = {.reason = "grounds {scale}"}});
}

}  // namespace crosstown::city
