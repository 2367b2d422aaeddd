#include "instruments/articulation.hpp"

#include <algorithm>
#include <cmath>

#include "core/maths.hpp"

namespace crosstown::instruments {

void ShapeKeys::operator()(Articulation& articulation, const Keystroke& stroke) const {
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
  dsp::BandDesign& filter = motion.filters.front() = {dsp::Response::low_pass};
  filter.hertz = static_cast<float>(
      low_pass->hertz * maths::pow(low_pass->soft.value_or(low_pass->hertz) / low_pass->hertz, softness) *
      maths::exp2(as_fraction(low_pass->keytrack) * (stroke.key - 60) / 12));
  filter.resonance += static_cast<float>(7 * ringing * ringing);
  // It takes the place of a library's own sweep of that filter.
  for (Motion::Route& route : motion.all_routes) {
    if (route.source < Motion::first_wobble && route.target == Target::cutoff_cents) route.depth = 0;
  }
  motion.sweeps.back() = {.decay = time(low_pass->settle), .sustain = 0, .release = time(low_pass->settle)};
  motion.route(Motion::most_sweeps - 1, Target::cutoff_cents, low_pass->sweep);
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
