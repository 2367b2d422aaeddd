// A rolled chord marks each change of screen, and the end of a lost game.
#include <cmath>

#include "city/music/city_music.hpp"

namespace crosstown::city {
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

  void keep(State& state) {
    state("gain length from_cents bend_time rolls_down", gain, length, from_cents, bend_time, rolls_down);
  }
};

constexpr Gesture week_end_gesture{0.5, seconds(2), -45, seconds(0.25), false};
constexpr Gesture menu_gesture{0.32, seconds(1.2), 30, seconds(0.2), true};
constexpr Gesture return_gesture{0.24, seconds(0.7), -30, seconds(0.15), false};
/// It sags into place, like a tape slowing down.
constexpr Gesture game_over_gesture{0.75, seconds(2.8), 140, seconds(0.7), true};

class Chords final : public CityGenerator<ChordSettings> {
 public:
  explicit Chords(const LayerContext& context) : CityGenerator(context), rng_(seed_, "chords") {}

  void on_event(const events::Event& event) override {
    using events::ScreenName;
    if (!settings_.enabled) return;
    if (const auto* screen = event.as<events::Screen>(); screen != nullptr && screen->name != shown_) {
      shown_ = screen->name;
      const Gesture& gesture = shown_ == ScreenName::week_end
                                   ? week_end_gesture
                                   : (shown_ == ScreenName::menu ? menu_gesture : return_gesture);
      roll(gesture, clock_.next_on(one_beat / 2), trigger_of(event));
    }
    if (const auto* end = event.as<events::End>(); end == nullptr || end->reason != events::Ending::game_over)
      return;
    lost_ = trigger_of(event);
    if (!form_.settings().cadence.is_played()) roll(game_over_gesture, clock_.now(), *lost_);
  }

  void on_cadence(const ClosingChord& chord) override {
    if (chord.is_last && lost_) roll(game_over_gesture, clock_.now(), *lost_);
  }

  void keep(State& state) override { state("rng lost shown", rng_, lost_, shown_); }

 private:
  // The harmony of this very tick may be a chord written for the occasion.
  void roll(const Gesture& gesture, BeatTicks start, Trigger trigger) {
    clock_.at(start, spread_(gesture, trigger));
  }

  void spread(const Gesture& gesture, Trigger trigger) {
    constexpr Micros longest_roll = seconds(1.8);
    const int notes = static_cast<int>(harmony_.window().size()) + 1;
    const BeatTicks gap = std::min(settings_.roll, clock_.ticks(longest_roll) / notes);
    for (int index = 0; index < notes; ++index)
      clock_.at(clock_.now() + gap * index,
                play_(gesture, gesture.rolls_down ? notes - 1 - index : index, trigger));
  }

  /// Height 0 is the root, and the window follows from its lowest note.
  void play(const Gesture& gesture, int height, Trigger trigger) {
    theory::Window chord = harmony_.window();
    std::ranges::sort(chord);
    chord.insert(chord.begin(), harmony_.scale().root().from(std::max(36, chord.front() - theory::octave)));
    if (height >= std::ssize(chord)) return;
    score::Note note{.layer = layer_,
                     .sound = settings_.sound,
                     .length = clock_.frames(gesture.length),
                     .pitch = chord[height]};
    note.gain = gesture.gain * register_gain(chord[height]) / std::sqrt(static_cast<double>(chord.size()));
    note.pan = 1.2 * height / static_cast<double>(chord.size() - 1) - 0.6;
    note.fade_in = clock_.frames(seconds(0.01));
    note.fade_out = clock_.frames(seconds(2));
    note.vibrato = {rng_.uniform(4, 5.5), 9};
    note.tremolo = {rng_.uniform(2.5, 4), 0.3};
    note.portamento = {gesture.from_cents, clock_.frames(gesture.bend_time)};
    note.cause = clock_.cause(trigger);
    if (rng_.chance(settings_.reverse) && height > 0) reverse(note);
    voices_.play(note);
  }

  Rng rng_;
  std::optional<Trigger> lost_;
  events::ScreenName shown_ = events::ScreenName::game;
  Action<Gesture, Trigger> spread_{clock_, "spread", this, &Chords::spread};
  Action<Gesture, int, Trigger> play_{clock_, "play", this, &Chords::play};
};

}  // namespace

LayerSettings generators::chords() {
  return LayerSettings::of<Chords>("Rolls a chord at each change of screen, and at the end of a lost game.",
                                   {.generator = "chords",
                                    .turn = 1,
                                    .voices = {.priority = 6},
                                    .reverb = percent(35),
                                    .echo = percent(40)});
}

}  // namespace crosstown::city
