// Each note of the window swells and ebbs at its own pace, so the chord is always there but never still.
#include <cmath>

#include "city/music/city_music.hpp"

namespace crosstown::city {
namespace {

struct PadSettings {
  bool enabled = true;
  Sound sound = &sounds::warm_pad;
  Share remain = percent(40);

  void keys(auto& key) {
    key("enabled", enabled, "Whether the pads play.");
    key("sound", sound, "The sound that they hold.");
    key("remain", remain, "Their level once the pulses are in full.", any_share);
  }
};

class Pads final : public CityGenerator<PadSettings> {
 public:
  explicit Pads(const LayerContext& context) : CityGenerator(context) {
    for (int index = 0; index < view_.group_count(); ++index) {
      // Two voices open the piece, and the others join a bar apart.
      tones_.push_back({Rng(seed_, "pad", index), clock_.timeline().bar_numbered(std::max(1, index)).start});
    }
    clock_.every_pulse([this] { breathe(); });
  }

  // The notes that moved come in sooner than usual, since they are the news. Written chords come
  // faster than the network's, so they cross over faster too.
  void on_chord() override {
    const bool is_written = harmony_.chord().has_value();
    const bool returns = std::exchange(had_no_chord_, harmony_.has_no_chord()) && !had_no_chord_;
    if (returns) was_resting_ = voices_.is_resting(*layer_);
    for (int index = 0; index < std::ssize(tones_); ++index) {
      const Voice& voice = tones_[index];
      const bool stays =
          voice.pitch == in_turn(harmony_.window(), index) && voice.was_lifted == voices_.is_lifted();
      if (!returns && (!voice.note || stays)) continue;
      voices_.release(voice.note, score::ReleaseReason::harmony, seconds(is_written ? 0.35 : 0.9));
      swell(index, seconds(is_written ? 0.35 : 1.1));
    }
  }

  void on_cadence(const ClosingChord& /*chord*/) override {
    for (int index = 0; index < std::ssize(tones_); ++index) {
      voices_.release(tones_[index].note, score::ReleaseReason::replaced, seconds(0.5));
      swell(index, seconds(0.4));
    }
  }

  void keep(State& state) override {
    state("tones was_resting had_no_chord", tones_, was_resting_, had_no_chord_);
  }

 private:
  struct Voice {
    Rng rng;
    BeatTicks next_swell;
    theory::Pitch pitch = 0;
    bool was_lifted = false;
    score::NoteId note;

    void keep(State& state) {
      state("rng next_swell pitch was_lifted note", rng, next_swell, pitch, was_lifted, note);
    }
  };

  void breathe() {
    const bool rests = voices_.is_resting(*layer_);
    const bool enters = std::exchange(was_resting_, rests) && !rests;
    for (int index = 0; index < std::ssize(tones_); ++index) {
      if (enters || clock_.now() >= tones_[index].next_swell) swell(index, seconds(2.2));
    }
  }

  void swell(int index, Micros fade_in) {
    Voice& voice = tones_[index];
    const BeatTicks length = round_up(clock_.ticks(seconds(voice.rng.uniform(5, 9))), one_beat);
    voice.next_swell = clock_.now() + length + one_beat * voice.rng.between(0, 3);
    voice.pitch = in_turn(harmony_.window(), index);
    voice.was_lifted = voices_.is_lifted();
    score::Note note{
        .layer = layer_, .sound = settings_.sound, .length = clock_.frames(length), .pitch = voice.pitch};
    note.gain = level(voice.pitch) * voice.rng.uniform(0.8, 1);
    note.pan = (index % 2 == 0 ? -1 : 1) * voice.rng.uniform(0.25, 0.7);
    note.fade_in = clock_.frames(fade_in);
    note.fade_out = clock_.frames(seconds(3));
    note.skip = seconds(voice.rng.uniform(0, 4));
    note.vibrato = {voice.rng.uniform(0.15, 0.35), 3};
    note.group = {index};
    if (clock_.now() % one_beat == BeatTicks{}) note.grid = one_beat;
    voice.note = settings_.enabled && note.gain > 0 ? voices_.play(note) : score::NoteId{};
  }

  // High notes tire the ear sooner, so they lose 3 dB an octave.
  double level(theory::Pitch pitch) const {
    const double share = maths::blend(1, as_fraction(settings_.remain), city_.drive);
    return 0.47 * share * maths::exp2((60 - pitch) / 24.0) / std::sqrt(static_cast<double>(tones_.size()));
  }

  std::vector<Voice> tones_;
  bool was_resting_ = false;
  bool had_no_chord_ = false;
};

}  // namespace

// A slow pad can take longer to leave a chord, since the pad that replaces it is as slow to arrive.
LayerSettings generators::pads() {
  return LayerSettings::of<Pads>(
      "Holds the notes of the chord, each swelling and ebbing at its own pace.",
      {.generator = "pads",
       .voices = {.priority = 4, .harmony_fade = seconds(0.9), .needs_chord = true},
       .reverb = percent(25),
       .bearing = {.is_rhythm = false, .sets_register = true},
       .look = {.height = 40,
                .reason = "holds a tone of {scale}",
                .group_reason = "holds group {group}'s tone of {scale}"}});
}

}  // namespace crosstown::city
