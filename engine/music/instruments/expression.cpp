// How a sound answers to the controllers that it has no answer of its own for.
#include <algorithm>

#include "core/maths.hpp"
#include "instruments/instrument.hpp"

namespace crosstown::instruments {

namespace {

// General MIDI's level goes with the square of the volume and of the expression.
void follow_general_midi(Articulation& articulation, const Playing& playing, const ControllerValues& values) {
  for (const Controller fader : {controller::volume, controller::expression}) {
    const double level = values[fader] / theory::usual_value(fader);
    if (!playing.heeded[fader]) articulation.gain *= level * level;
  }
  if (!playing.heeded[controller::pan]) articulation.pan += (values[controller::pan] - theory::half_way) / 63;
  if (!playing.heeded[controller::bend]) articulation.cents += values[controller::bend];
}

// An instrument that is played more softly loses its overtones sooner than its fundamental.
void shape_tone(Motion& motion, const Keystroke& stroke, bool is_pitched) {
  constexpr double widest_vibrato_cents = 50;
  const ControllerValues& values = stroke.controllers;
  const double softness =
      maths::gain_to_decibels(std::max(1.0F, values[controller::expression]) / theory::fully_on);
  const double brightness = 12 * (values[controller::brightness] / theory::half_way - 1);
  motion.filters.back() = {
      .response = dsp::Response::high_shelf,
      .hertz = static_cast<float>(is_pitched ? std::max(300.0, 2 * maths::pitch_to_hertz(stroke.key)) : 2000),
      .decibels = static_cast<float>(std::max(-24.0, 1.2 * softness + brightness))};
  motion.wobbles.front() = {.hertz = 5.5F, .wave = Wave::sine};
  const double wheel = (values[controller::modulation] + values[controller::pressure]) / theory::fully_on;
  if (is_pitched) motion.route(Motion::first_wobble, Target::cents, widest_vibrato_cents * wheel);
}

}  // namespace

Articulation articulation_of(const Instrument& sound, const Region& region, const Keystroke& stroke) {
  Articulation articulation;
  for (const Articulate* articulate : {&region.articulate, &sound.articulate}) {
    if (*articulate) (*articulate)(articulation, stroke);
  }
  follow_general_midi(articulation, sound.playing, stroke.controllers);
  if (stroke.is_expressive && !sound.is_library) shape_tone(articulation.motion, stroke, sound.is_pitched);
  return articulation;
}

bool shapes_tone(Controller which) {
  return which == controller::modulation || which == controller::expression ||
         which == controller::brightness || which >= controller::bend;
}

bool answers_to(const Instrument& sound, Controller which) {
  return sound.playing.heeded[which] || which == controller::volume || which == controller::pan ||
         shapes_tone(which);
}

}  // namespace crosstown::instruments
