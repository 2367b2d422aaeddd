// A generator plays one layer. To add one, put a file like generators/arpeggio.cpp beside it, and name it in
// generators/list.inc. It may be used for any number of layers at once.
#pragma once

#include "composer/stage.hpp"

namespace crosstown::composer {

using theory::WrittenPitch;

inline constexpr Range any_grid{0.125, 4};

template <class Keys>
class Generator : public Part {
 public:
  using Settings = Keys;
  struct Seat {
    Stage& stage;
    const score::Layer& layer;
    const Keys& settings;
    const Manner& manner;
  };

 protected:
  /// Each of the scenario's own layers has its own seed, so that a second pad does not double the first.
  explicit Generator(const Seat& seat)
      : stage_(seat.stage),
        layer_(&seat.layer),
        settings_(seat.settings),
        manner_(seat.manner),
        seed_(seat.layer.is_built_in ? seat.stage.seed
                                     : Rng(seat.stage.seed, "layer " + seat.layer.name).next()) {}

  /// `step` is that of the rhythm. In a run of tuplets, even those that fall on a swung step stay even.
  BeatTicks swung(BeatTicks tick, BeatTicks step) const {
    const Swing swing = stage_.swing_of(manner_);
    if (swing.delay == BeatTicks{} || swing.is_tuplet(step)) return tick;
    return swing.moved_in(stage_.timeline.bar_at(tick), tick);
  }

  /// Puts a note on the agenda, with the layer's swing.
  void at(BeatTicks tick, BeatTicks step, const Agenda::Task& task) {
    stage_.agenda.at_swung(tick, swung(tick, step), task);
  }

  /// The same on each step of a grid that is one of the settings.
  void every(const BeatTicks& grid, const Agenda::Task& task) {
    stage_.agenda.repeat([this, &grid](BeatTicks from) { return stage_.timeline.next_on(grid, from); },
                         [this, &grid, task] {
                           const BeatTicks now = stage_.agenda.now();
                           if (swung(now, grid) == now) return task();
                           at(now, grid, task);
                         });
  }

  Stage& stage_;
  const score::Layer* layer_;
  /// They may change between any two notes.
  const Keys& settings_;
  const Manner& manner_;
  Seed seed_;
};

template <class Kind>
struct LayerSettings::Of final : LayerSettings::Keys {
  using Make = std::unique_ptr<Part> (*)(const typename Kind::Seat&);

  explicit Of(Make its_maker) : maker(its_maker) {}

  std::unique_ptr<Keys> clone() const override { return std::make_unique<Of>(*this); }
  void assign(const Keys& other) override { settings = static_cast<const Of&>(other).settings; }
  void keys(SectionReader& key) override {
    settings.keys(key);
    if constexpr (requires { settings.complete(key.section()); }) {
      if (key.is_sound_so_far()) settings.complete(key.section());
    }
  }
  void keys(Declarer& key) override { settings.keys(key); }

  std::unique_ptr<Part> make(Stage& stage, const LayerSettings& layer) const override {
    const typename Kind::Seat seat{stage, *layer.row, settings, layer.manner};
    return maker != nullptr ? maker(seat) : std::make_unique<Kind>(seat);
  }

  LayerTraits traits() const override {
    LayerTraits found{settings.enabled};
    if constexpr (requires { settings.sounds; }) found.sound = settings.sounds.front();
    if constexpr (requires { settings.sound; }) found.sound = settings.sound;
    if constexpr (std::is_base_of_v<Touch, typename Kind::Settings>) found.touch = &settings;
    if constexpr (requires { settings.phrases; })
      found = {found.is_enabled, found.sound,        found.touch,
               settings.phrases, settings.transpose, settings.range};
    if constexpr (requires { settings.range; }) found.compass = settings.range;
    return found;
  }

  typename Kind::Settings settings;
  Make maker;
};

template <class Kind>
LayerSettings LayerSettings::of(score::Layer row, typename Of<Kind>::Make make) {
  return {std::move(row), std::make_unique<Of<Kind>>(make)};
}

namespace generators {
#define GENERATOR(name, help) LayerSettings name();
#include "composer/generators/list.inc"
#undef GENERATOR
}  // namespace generators

/// High notes tire the ear sooner, so they lose 2 dB an octave.
inline double register_gain(theory::Pitch pitch) {
  return maths::exp2((theory::window_centre - pitch) / 36.0);
}

/// Turns a note around, so that it swells to its attack as it ends.
inline void reverse(score::Note& note) {
  note.reverse = true;
  note.fade_in = std::max(note.fade_in, note.length.value_or(Frames{}) / 3);
}

/// 0, 1, 2, 1, 0, 1... for three items.
inline std::size_t there_and_back(std::size_t turn, std::size_t items) {
  const std::size_t lap = std::max<std::size_t>(1, 2 * (items - 1));
  return std::min(turn % lap, lap - turn % lap);
}

/// Takes the items of a list in turn.
template <class Item>
const Item& in_turn(const std::vector<Item>& items, std::size_t turn) {
  return items[turn % items.size()];
}

}  // namespace crosstown::composer
