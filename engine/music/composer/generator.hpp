// A generator plays one layer, and may be used for any number of layers at once. To add one, put a file like
// generators/arpeggio.cpp beside it, and name it in generators/list.inc.
#pragma once

#include <algorithm>

#include "composer/extension.hpp"
#include "composer/form.hpp"
#include "composer/harmony.hpp"
#include "composer/voice_allocator.hpp"

namespace crosstown::composer {

using theory::WrittenPitch;

inline constexpr Range any_grid{0.125, 4};

/// All that a generator has.
struct LayerContext {
  Swing swing() const {
    return Swing::of(form.settings().swing_step, layer.common.swing.value_or(form.settings().swing));
  }
  /// How late the layer plays what is written at this tick.
  BeatTicks lateness(BeatTicks tick) const {
    const Touch* const touch = layer.traits().touch;
    if (touch == nullptr || touch->humanise.timing == Micros{}) return {};
    return scaled(clock.ticks(touch->humanise.timing), Rng(seed, "timing", tick.count).uniform(0, 1));
  }

  Clock& clock;
  const Form& form;
  const Harmony& harmony;
  Voices& voices;
  const LayerSettings& layer;
  Seed seed;
  const ExtensionStates& extensions;
  /// The same for every layer.
  Seed shared_seed;
};

template <class Keys>
class Generator : public Part {
 public:
  using Settings = Keys;

  explicit Generator(const LayerContext& context) : context_(context) {}

 protected:
  /// `step` is that of the rhythm. In a run of tuplets, even those that fall on a swung step stay even.
  BeatTicks swung(BeatTicks tick, BeatTicks step) const {
    const Swing swing = context_.swing();
    if (swing.delay == BeatTicks{} || swing.is_tuplet(step)) return tick;
    return swing.moved_in(clock_.timeline().bar_at(tick), tick);
  }

  /// Gives the clock a note, with the layer's swing and its loose timing.
  void at(BeatTicks tick, BeatTicks step, const Task& task) {
    if (swung(tick, step) >= clock_.now())
      clock_.at_swung(tick, swung(tick, step) + context_.lateness(tick), task);
  }

  /// The same on each step of a grid that is one of the settings.
  void every(const BeatTicks& grid, const Action<>& action) {
    clock_.repeat([this, &grid](BeatTicks from) { return clock_.timeline().next_on(grid, from); },
                  [this, &grid, &action] {
                    if (swung(clock_.now(), grid) == clock_.now()) return action().run();
                    at(clock_.now(), grid, action());
                  });
  }

  LayerContext context_;
  Clock& clock_ = context_.clock;
  const Form& form_ = context_.form;
  const Harmony& harmony_ = context_.harmony;
  Voices& voices_ = context_.voices;
  const score::Layer* layer_ = context_.layer.row.get();
  /// They may change between any two notes.
  const Keys& settings_ = *context_.layer.own.as<Keys>();
  Seed seed_ = context_.seed;
};

template <class Kind>
LayerSettings LayerSettings::of(std::string_view help, score::Layer row) {
  using Keys = typename Kind::Settings;
  const auto traits_of = [](const AnyKeys& keys) {
    const auto& settings = *keys.as<Keys>();
    LayerTraits found{settings.enabled};
    if constexpr (requires { settings.sounds; }) found.sound = settings.sounds.front();
    if constexpr (requires { settings.sound; }) found.sound = settings.sound;
    if constexpr (std::is_base_of_v<Touch, Keys>) found.touch = &settings;
    if constexpr (requires { settings.phrases; })
      found = {found.is_enabled, found.sound,        found.touch,
               settings.phrases, settings.transpose, settings.range};
    found.plays_phrases = requires { settings.phrases; };
    found.accompanies = requires { settings.steps; };
    if constexpr (requires { settings.range; }) found.compass = settings.range;
    if constexpr (requires { Kind::other_sounds; }) found.other_sounds = Kind::other_sounds;
    return found;
  };
  const auto make = [](const LayerContext& context) -> std::unique_ptr<Part> {
    return std::make_unique<Kind>(context);
  };
  CommonKeys common;
  if constexpr (requires { Kind::joins_at; }) common.joins_at = Kind::joins_at;
  return {std::make_shared<score::Layer>(std::move(row)), AnyKeys::of<Keys>(), common, help, make, traits_of};
}

namespace generators {
#define GENERATOR(name) LayerSettings name();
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
