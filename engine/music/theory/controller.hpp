// Glossary: a *controller* is something that a player moves while notes sound. They are numbered as in MIDI,
// and go from 0 to 127. The bend and the pressure follow them, as they do in SFZ, and the bend is in cents.
#pragma once

#include <string>
#include <string_view>

namespace crosstown::theory {

using Controller = int;

namespace controller {
inline constexpr Controller modulation = 1;
inline constexpr Controller volume = 7;
inline constexpr Controller pan = 10;
inline constexpr Controller expression = 11;
inline constexpr Controller sustain = 64;
inline constexpr Controller sostenuto = 66;
inline constexpr Controller brightness = 74;
inline constexpr Controller bend = 128;
inline constexpr Controller pressure = 129;
inline constexpr int count = 130;
}  // namespace controller

/// A pedal is down from here.
inline constexpr double half_way = 64;
inline constexpr double fully_on = 127;
/// How far General MIDI's wheel bends.
inline constexpr double usual_bend_cents = 200;

/// Where General MIDI's reset leaves it.
constexpr double usual_value(Controller which) {
  if (which == controller::volume) return 100;
  if (which == controller::expression) return fully_on;
  return which == 8 || which == controller::pan || (which >= 70 && which <= 79) ? half_way : 0;
}

/// cc0 to cc127, bend or pressure.
std::string controller_name(Controller which);
/// Throws an Error that says which names there are.
Controller parse_controller(std::string_view name);

}  // namespace crosstown::theory
