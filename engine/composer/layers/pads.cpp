// Each note of the window swells and ebbs at its own pace, so the chord is always there but never still.
#include <cmath>

#include "composer/layers/layers.hpp"

namespace crosstown::composer {
namespace {

class Pads final : public Part {
 public:
  explicit Pads(Stage& stage) : stage_(stage), settings_(stage.settings.pads) {
    for (int index = 0; index < stage.city.group_count(); ++index) {
      // Two voices open the piece, and the others join a bar apart.
      voices_.push_back({Rng(stage.seed, "pad", index), one_bar * std::max(0, index - 1)});
    }
    stage.agenda.every(one_beat, [this] { breathe(); });
    stage.on_chord.emplace_back([this] { follow_chord(); });
  }

 private:
  struct Voice {
    Rng rng;
    BeatTicks next_swell;
    theory::Pitch pitch = 0;
    bool was_lifted = false;
    score::NoteId note;
  };

  void breathe() {
    for (int index = 0; index < std::ssize(voices_); ++index) {
      if (stage_.agenda.now() >= voices_[index].next_swell) swell(index, seconds(2.2));
    }
  }

  // The notes that moved come in sooner than usual, since they are the news.
  void follow_chord() {
    for (int index = 0; index < std::ssize(voices_); ++index) {
      const Voice& voice = voices_[index];
      const bool stays = voice.pitch == in_turn(stage_.harmony.window(), index) &&
                         voice.was_lifted == stage_.performer.is_lifted();
      if (!voice.note || stays) continue;
      stage_.performer.release(voice.note, score::ReleaseReason::harmony, seconds(0.9));
      swell(index, seconds(1.1));
    }
  }

  void swell(int index, Micros fade_in) {
    Voice& voice = voices_[index];
    const BeatTicks length =
        round_up(stage_.clock.first_tick_from(seconds(voice.rng.uniform(5, 9))), one_beat);
    voice.next_swell = stage_.agenda.now() + length + one_beat * voice.rng.between(0, 3);
    voice.pitch = in_turn(stage_.harmony.window(), index);
    voice.was_lifted = stage_.performer.is_lifted();
    score::Note note{.layer = score::Layer::pad,
                     .sound = settings_.sound,
                     .length = stage_.frames(length),
                     .pitch = voice.pitch};
    note.gain = level(voice.pitch) * voice.rng.uniform(0.8, 1);
    note.pan = (index % 2 == 0 ? -1 : 1) * voice.rng.uniform(0.25, 0.7);
    note.fade_in = stage_.frames(fade_in);
    note.fade_out = stage_.frames(seconds(3));
    note.skip = seconds(voice.rng.uniform(0, 4));
    note.vibrato = {voice.rng.uniform(0.15, 0.35), 3};
    note.group = {index};
    if (stage_.agenda.now() % one_beat == BeatTicks{}) note.grid = one_beat;
    voice.note = settings_.enabled && note.gain > 0 ? stage_.performer.play(note) : score::NoteId{};
  }

  // High notes tire the ear sooner, so they lose 3 dB an octave.
  double level(theory::Pitch pitch) const {
    const double share = maths::blend(1, as_fraction(settings_.remain), stage_.drive);
    return 0.47 * share * maths::exp2((60 - pitch) / 24.0) / std::sqrt(static_cast<double>(voices_.size()));
  }

  Stage& stage_;
  const PadSettings& settings_;
  std::vector<Voice> voices_;
};

}  // namespace

std::unique_ptr<Part> make_pads(Stage& stage) { return std::make_unique<Pads>(stage); }

}  // namespace crosstown::composer
