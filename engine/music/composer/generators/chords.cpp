// A rolled chord marks each change of screen, and the end of a lost game.
#include <cmath>

#include "composer/generator.hpp"

namespace crosstown::composer {
namespace {

struct ChordSettings {
  bool enabled = true;
  Sound sound = &sounds::electric_piano;
  Share reverse = percent(35);
  BeatTicks roll = one_beat / 16;

  void keys(auto& key) {
    key("enabled", enabled, "Whether a rolled chord marks each change of screen, and game over.");
    key("sound", sound, "The sound of the chord.");
    key("reverse", reverse, "The chance that each of its notes plays backwards.", any_share);
    key("roll", roll, "The time between its notes.", Range{0, 4});
  }
};

struct Gesture {
  double gain;
  Micros length;
  /// Where each note bends in from.
  double from_cents;
  Micros bend_time;
  bool rolls_down;
};

constexpr Gesture week_end_gesture{0.5, seconds(2), -45, seconds(0.25), false};
constexpr Gesture menu_gesture{0.32, seconds(1.2), 30, seconds(0.2), true};
constexpr Gesture return_gesture{0.24, seconds(0.7), -30, seconds(0.15), false};
/// It sags into place, like a tape slowing down.
constexpr Gesture game_over_gesture{0.75, seconds(2.8), 140, seconds(0.7), true};

class Chords final : public Generator<ChordSettings> {
 public:
  explicit Chords(const Seat& seat) : Generator(seat), rng_(seed_, "chords") {}

  void hear(const events::Event& event) override {
    using events::ScreenName;
    if (!settings_.enabled) return;
    if (const auto* screen = event.as<events::Screen>(); screen != nullptr && screen->name != shown_) {
      shown_ = screen->name;
      const Gesture& gesture = shown_ == ScreenName::week_end
                                   ? week_end_gesture
                                   : (shown_ == ScreenName::menu ? menu_gesture : return_gesture);
      roll(gesture, stage_.agenda.next_on(one_beat / 2), trigger_of(event));
    }
    if (const auto* end = event.as<events::End>(); end != nullptr && end->reason == events::Ending::game_over)
      stage_.is_closing ? void(lost_ = trigger_of(event))
                        : roll(game_over_gesture, stage_.agenda.now(), trigger_of(event));
  }

  void close(const ClosingChord& chord) override {
    if (chord.is_last && lost_) roll(game_over_gesture, stage_.agenda.now(), *lost_);
  }

 private:
  void roll(const Gesture& gesture, BeatTicks start, Trigger trigger) {
    // The harmony of this very tick may be a chord written for the occasion.
    stage_.agenda.at(start, [=, this] {
      constexpr Micros longest_roll = seconds(1.8);
      const int notes = static_cast<int>(stage_.harmony.window().size()) + 1;
      const BeatTicks gap = std::min(settings_.roll, stage_.ticks(longest_roll) / notes);
      for (int index = 0; index < notes; ++index) {
        const int height = gesture.rolls_down ? notes - 1 - index : index;
        stage_.agenda.at(start + gap * index, [=, this] { play(gesture, height, trigger); });
      }
    });
  }

  /// Height 0 is the root, and the window follows from its lowest note.
  void play(const Gesture& gesture, int height, Trigger trigger) {
    theory::Window chord = stage_.harmony.window();
    std::ranges::sort(chord);
    chord.insert(chord.begin(),
                 stage_.harmony.scale().root().from(std::max(36, chord.front() - theory::octave)));
    if (height >= std::ssize(chord)) return;
    score::Note note{.layer = layer_,
                     .sound = settings_.sound,
                     .length = stage_.frames(gesture.length),
                     .pitch = chord[height]};
    note.gain = gesture.gain * register_gain(chord[height]) / std::sqrt(static_cast<double>(chord.size()));
    note.pan = 1.2 * height / static_cast<double>(chord.size() - 1) - 0.6;
    note.fade_in = stage_.frames(seconds(0.01));
    note.fade_out = stage_.frames(seconds(2));
    note.vibrato = {rng_.uniform(4, 5.5), 9};
    note.tremolo = {rng_.uniform(2.5, 4), 0.3};
    note.portamento = {gesture.from_cents, stage_.frames(gesture.bend_time)};
    note.cause = stage_.cause(trigger);
    if (rng_.chance(settings_.reverse) && height > 0) reverse(note);
    stage_.voices.play(note);
  }

  Rng rng_;
  std::optional<Trigger> lost_;
  events::ScreenName shown_ = events::ScreenName::game;
};

}  // namespace

LayerSettings generators::chords() {
  return LayerSettings::of<Chords>({.name = "chord",
                                    .generator = "chords",
                                    .turn = 1,
                                    .voices = {.priority = 6},
                                    .reverb = percent(35),
                                    .echo = percent(40)});
}

}  // namespace crosstown::composer
