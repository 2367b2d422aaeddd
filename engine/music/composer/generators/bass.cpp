// The root under each chord, repeated at leisure. A new note fades the last one out.
#include "composer/generator.hpp"

namespace crosstown::composer {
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

class Bass final : public Generator<BassSettings> {
 public:
  explicit Bass(const Seat& seat) : Generator(seat), rng_(seed_, "bass"), next_note_(settings_.every) {
    every(settings_.every, [this] { repeat(settings_.every); });
    stage_.on_chord.emplace_back([this] {
      play(root(), stage_.agenda.now() % one_beat == BeatTicks{} ? std::optional(one_beat) : std::nullopt);
    });
    if (!layer_->is_built_in) return;
    stage_.play_bass = [this](theory::Pitch pitch, bool reversed, BeatTicks grid) {
      play(in_register(pitch), grid, reversed);
    };
  }

  void close(const ClosingChord& /*chord*/) override { play(root(), std::nullopt); }

 private:
  theory::Pitch root() const { return stage_.harmony.low_root(); }

  /// Only the root, and perhaps the fifth, may go into the low register.
  theory::Pitch in_register(theory::Pitch pitch) const {
    const theory::Scale& scale = stage_.harmony.scale();
    const theory::PitchClass tone(pitch);
    const bool may_go_low =
        tone == stage_.harmony.bass() || (scale.allows_low_fifth() && tone == scale.root() + theory::fifth);
    return tone.from(may_go_low ? 40 : theory::lowest_voice);
  }

  void repeat(BeatTicks grid) {
    if (stage_.agenda.now() < next_note_) return;
    const bool takes_fifth =
        rng_.chance(percent(30)) && stage_.harmony.scale().allows_low_fifth() && pitch_ == root();
    play(takes_fifth ? (stage_.harmony.scale().root() + theory::fifth).from(38) : root(), grid);
  }

  void play(theory::Pitch pitch, std::optional<BeatTicks> grid, bool reversed = false) {
    if (!settings_.enabled) return;
    stage_.voices.release(note_, score::ReleaseReason::replaced, seconds(0.12));
    score::Note note{
        .layer = layer_, .sound = settings_.sound, .length = stage_.frames(seconds(5)), .pitch = pitch};
    note.gain = maths::blend(0.34, 0.46, stage_.drive);
    note.fade_in =
        stage_.frames(seconds(maths::blend(stage_.harmony.chord() ? 0.04 : 0.25, 0.01, stage_.drive)));
    note.fade_out = stage_.frames(seconds(2));
    note.grid = grid;
    if (reversed) {
      note.length = stage_.frames(one_beat * 2);
      reverse(note);
    }
    note_ = stage_.voices.play(note);
    pitch_ = pitch;
    next_note_ = stage_.agenda.now() + settings_.every / 2;
  }

  Rng rng_;
  BeatTicks next_note_;
  score::NoteId note_;
  theory::Pitch pitch_ = 0;
};

}  // namespace

LayerSettings generators::bass() {
  return LayerSettings::of<Bass>({.name = "bass",
                                  .generator = "bass",
                                  .voices = {.priority = 5, .needs_chord = true},
                                  .bearing = {.sets_groove = true},
                                  .look = {.reason = "grounds {scale}"}});
}

}  // namespace crosstown::composer
