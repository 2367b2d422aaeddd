// Answers the player's hands and the city's news with small figures in the key.
#include <cmath>

#include "city/music/city_music.hpp"

namespace crosstown::city {
namespace {

struct InterfaceSettings {
  bool enabled = true;
  BeatTicks grid = beats(0.25);
  Sound road_sound = &sounds::tap;
  Sound drag_sound = &sounds::soft_pluck;
  Sound chime_sound = &sounds::chime;

  void keys(auto& key) {
    key("enabled", enabled, "Whether the player's moves and the city's news are answered.");
    key("grid", grid, "The grid that road pieces and chimes wait for.", any_grid);
    key("road_sound", road_sound, "The sound of a piece of road.");
    key("drag_sound", drag_sound, "The sound of a dragged motorway, which sounds at once and wobbles.");
    key("chime_sound", chime_sound, "The sound of new buildings, upgrades and menus.");
  }
};

/// Notes on successive steps of the grid.
struct Figure {
  std::vector<int> rungs;
  double gain = 0;
  std::optional<events::Point> at;
  GroupId group{0};
  bool is_reversed = false;

  void keep(State& state) { state("gain at group is_reversed", gain, at, group, is_reversed); }
};

class Interface final : public CityGenerator<InterfaceSettings> {
 public:
  explicit Interface(const LayerContext& context) : CityGenerator(context) {}

  void on_event(const events::Event& event) override {
    if (!settings_.enabled) return;
    const Trigger trigger = trigger_of(event);
    match(
        event.what, [&](const events::Road& road) { tap(road.to, 1, trigger); },
        [&](const events::Removal& road) {
          if (!road.gone) tap(road.to, -1, trigger);
        },
        [&](const events::Drag& drag) { twang(drag, trigger); },
        [&](const events::House& house) {
          chime({{2}, 0.07, house.at, house.group}, trigger);
        },
        [&](const events::Destination& place) {
          chime({{0, 2, 4}, 0.12, place.at, place.group}, trigger);
        },
        [&](const events::Expansion& expansion) {
          const DestinationView& place = view_.destination(expansion.destination);
          chime({{0, 1, 2, 4}, 0.12, place.at, place.group}, trigger);
        },
        [&](const events::Upgrade& upgrade) {
          chime({{2, 5}, 0.13, upgrade.at}, trigger);
        },
        [&](const events::Pick&) {
          chime({{3, 4, 5}, 0.16}, trigger);
        },
        [&](const events::Screen& screen) {
          if (screen.name == events::ScreenName::menu) chime({{3, 1}, 0.13}, trigger);
        });
  }

  void keep(State& state) override {
    state("last_tap taps chimes_free_from next_twang twang", last_tap_, taps_, chimes_free_from_, next_twang_,
          twang_);
  }

 private:
  // One tap a step of the grid, whatever the hand's speed, makes the road feel chunky. A run walks up the
  // chord and back; rubbing out walks down.
  void tap(events::Point at, int direction, Trigger trigger) {
    constexpr std::array run{0, 1, 2, 3, 2, 1};
    const BeatTicks slot = clock_.next_on(settings_.grid);
    if (last_tap_ == slot) return;
    taps_ = last_tap_ && slot - *last_tap_ <= one_beat ? taps_ + 1 : 0;
    last_tap_ = slot;
    play_at(slot, settings_.road_sound, {{}, 0.13, at, {0}, direction < 0},
            direction * run[taps_ % run.size()], trigger);
  }

  // A burst of news is told in turn, and what would come too late to make sense is left out.
  void chime(const Figure& figure, Trigger trigger) {
    constexpr BeatTicks longest_wait = one_beat;
    chimes_free_from_ = std::max(chimes_free_from_, clock_.next_on(settings_.grid));
    if (chimes_free_from_ > clock_.next_on(settings_.grid) + longest_wait) return;
    for (const int rung : figure.rungs) {
      play_at(chimes_free_from_, settings_.chime_sound, figure, rung, trigger);
      chimes_free_from_ += settings_.grid;
    }
  }

  void play_at(BeatTicks slot, Sound sound, const Figure& figure, int rung, Trigger trigger) {
    at(slot, settings_.grid, play_(sound, figure, rung, trigger, settings_.grid));
  }

  void play(Sound sound, const Figure& figure, int rung, Trigger trigger, BeatTicks grid) {
    score::Note note = note_for(sound, harmony_.rung_of(figure.group, rung), figure.gain, trigger);
    note.grid = grid;
    if (figure.at) view_.place(note, *figure.at);
    if (figure.is_reversed) {
      note.length = clock_.frames(seconds(0.15));
      reverse(note);
    }
    voices_.play(note);
  }

  // The motorway is a spring under the hand: it sounds at once, higher as it stretches, and wobbles to rest.
  void twang(const events::Drag& drag, Trigger trigger) {
    constexpr Micros shortest_gap = seconds(0.06);
    if (trigger.time < next_twang_) return;
    next_twang_ = trigger.time + shortest_gap;
    clock_.at(clock_.now(), pluck_(drag.from, drag.to, trigger));
  }

  void pluck(events::Point from, events::Point to, Trigger trigger) {
    const double across = ratio(to.x - from.x, events::one_tile);
    const double down = ratio(to.y - from.y, events::one_tile);
    const auto rung = static_cast<int>(std::min(std::sqrt(across * across + down * down) / 2, 8.0));
    score::Note note = note_for(settings_.drag_sound, harmony_.rung_of({0}, rung - 3), 0.2, trigger);
    note.vibrato = {9, 95, seconds(0.25)};
    view_.place(note, to);
    voices_.release(twang_, score::ReleaseReason::replaced, seconds(0.08));
    twang_ = voices_.play(note);
  }

  score::Note note_for(Sound sound, theory::Pitch pitch, double gain, Trigger trigger) const {
    score::Note note{.layer = layer_, .sound = sound, .length = clock_.frames(seconds(0.3)), .pitch = pitch};
    note.gain = gain * register_gain(pitch);
    note.fade_in = clock_.frames(seconds(0.002));
    note.fade_out = clock_.frames(seconds(sound == settings_.road_sound ? 0.1 : 1.4));
    note.cause = clock_.cause(trigger);
    return note;
  }

  std::optional<BeatTicks> last_tap_;
  std::size_t taps_ = 0;
  BeatTicks chimes_free_from_;
  Micros next_twang_;
  score::NoteId twang_;
  Action<Sound, Figure, int, Trigger, BeatTicks> play_{clock_, "play", this, &Interface::play};
  Action<events::Point, events::Point, Trigger> pluck_{clock_, "pluck", this, &Interface::pluck};
};

}  // namespace

LayerSettings generators::ui() {
  return LayerSettings::of<Interface>(
      "Answers the player's actions and the city's news with small figures in the key.",
      {.generator = "ui", .voices = {.priority = 7}, .reverb = percent(35), .echo = percent(45)});
}

}  // namespace crosstown::city
