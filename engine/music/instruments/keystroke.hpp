// All that a zone may ask about the note that strikes it, and how a whole instrument answers to a player.
#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <optional>
#include <string>
#include <vector>

#include "core/names.hpp"
#include "core/time.hpp"
#include "theory/controller.hpp"

namespace crosstown::instruments {

using theory::Controller;
namespace controller = theory::controller;

using ControllerValues = std::array<float, controller::count>;
using KeySet = std::bitset<128>;

inline constexpr ControllerValues general_midi_values = [] {
  ControllerValues values{};
  for (Controller which = 0; which < controller::count; ++which)
    values[which] = static_cast<float>(theory::usual_value(which));
  return values;
}();

struct Keystroke {
  int key = 60;
  int velocity = 100;
  ControllerValues controllers = general_midi_values;
  /// Whether anything has yet moved a controller that shapes the tone.
  bool is_expressive = false;
  /// From 0.
  int channel = 0;
  Tempo tempo;
  /// How many notes the instrument has played, which is what its chances are drawn by.
  std::int64_t count = 0;

  struct Previous {
    int key;
    int velocity;
    Micros since;
  };
  std::optional<Previous> previous;
  /// Another note is being held.
  bool is_legato = false;
  KeySet keys_down;
  /// The last that was pressed.
  std::optional<int> key_switch;
};

/// A way of playing, which a key switch chooses.
struct KeySwitch {
  std::string name;
  int key;
};

struct Playing {
  /// Until something moves them.
  ControllerValues controllers = general_midi_values;
  /// Those that its zones answer to in their own way. General MIDI's rules stand in for the rest.
  std::bitset<controller::count> heeded;
  /// At each end of the wheel.
  double bend_up_cents = theory::usual_bend_cents;
  double bend_down_cents = theory::usual_bend_cents;

  std::vector<KeySwitch> articulations;
  KeySet switch_keys;
  std::optional<int> usual_switch;
  /// Some of them choose only while they are down.
  bool has_held_switches = false;

  /// It has zones of its own for slurred notes.
  bool has_legato = false;
  /// Some zones send to the reverb by themselves.
  bool has_sends = false;

  /// Null if it has none of that name.
  const KeySwitch* articulation(std::string_view name) const {
    const auto found =
        std::ranges::find_if(articulations, [&](const KeySwitch& one) { return same_name(one.name, name); });
    return found != articulations.end() ? &*found : nullptr;
  }

  /// From the bend that General MIDI's wheel would give, to that of its own.
  double bend_by_wheel(double cents) const {
    return cents / theory::usual_bend_cents * (cents > 0 ? bend_up_cents : bend_down_cents);
  }
};

}  // namespace crosstown::instruments
