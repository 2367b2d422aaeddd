#include "instruments/articulation.hpp"

#include <algorithm>
#include <cmath>

#include "core/maths.hpp"

namespace crosstown::instruments {

double Contour::while_held(double time) const {
  if (time < delay) return 0;
  if (is_rising(time)) return (time - delay) / attack;
  const double falling = time - delay - attack - hold;
  if (falling < 0) return 1;
  return falling >= decay ? sustain : std::max<double>(sustain, 1 - falling / decay);
}

double Wobble::at(double time) const {
  if (time < delay || is_still()) return 0;
  const double turns = (time - delay) * hertz + 0.25;
  return 1 - 4 * std::abs(turns - std::floor(turns) - 0.5);
}

// Even the shortest release takes a few milliseconds, or it would click.
Contour loudness_contour(Contour written, double span) {
  constexpr float shortest_release = 0.016F;
  written.decay *= static_cast<float>(contour_decibels / span);
  written.release = std::max(shortest_release, written.release * static_cast<float>(contour_decibels / span));
  written.sustain = written.sustain <= 0
                        ? 0
                        : static_cast<float>(
                              std::max(0.0, 1 + maths::gain_to_decibels(written.sustain) / contour_decibels));
  return written;
}

void ShapeKeys::operator()(Articulation& articulation, Keystroke stroke) const {
  const auto time = [](Micros length) { return static_cast<float>(in_seconds(length)); };
  articulation.cents += tune;
  articulation.pan += pan;
  Motion& motion = articulation.motion;
  if (envelope) {
    const auto sustain =
        static_cast<float>(as_fraction(envelope->sustain.value_or(envelope->decay ? Share{} : whole_share)));
    motion.loudness =
        loudness_contour({time(envelope->delay), time(envelope->attack), time(envelope->hold),
                          time(envelope->decay.value_or(Micros{})), sustain, time(envelope->release)},
                         60);
  }
  if (!low_pass) return;
  const double softness = (127 - stroke.velocity) / 126.0;
  const double ringing = as_fraction(low_pass->resonance);
  motion.cutoff_hertz = static_cast<float>(
      low_pass->hertz * maths::pow(low_pass->soft.value_or(low_pass->hertz) / low_pass->hertz, softness) *
      maths::exp2(as_fraction(low_pass->keytrack) * (stroke.key - 60) / 12));
  motion.resonance = Motion{}.resonance + static_cast<float>(7 * ringing * ringing);
  motion.sweep_cutoff_cents = static_cast<float>(low_pass->sweep);
  if (low_pass->sweep != 0)
    motion.sweep = {.decay = time(low_pass->settle), .sustain = 0, .release = time(low_pass->settle)};
}

void read(const Field& field, ShapeKeys::LowPass& low_pass) {
  if (field.node.kind == Node::Kind::value) read(field, low_pass.hertz, Range{20, 20'000});
  else read_keys(field, low_pass);
}

void describe(const ShapeKeys::LowPass& low_pass, Declaration& key) {
  key.keys = declarations_of(low_pass);
  key.set(Declaration::Kind::other, flow_text(key.keys, "{}"));
}

}  // namespace crosstown::instruments
