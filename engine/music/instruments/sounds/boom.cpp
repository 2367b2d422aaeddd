#include "core/maths.hpp"
#include "instruments/sounds/workbench.hpp"

namespace crosstown::sounds {

// A slack drum head is tightest at the blow, so its pitch falls as it settles.
static dsp::Sample build_boom(RootHertz /*root*/) {
  constexpr double settled_hertz = 58;
  const auto rate = static_cast<double>(build_rate.hertz);
  Waveform head(build_rate.frames(seconds(0.45)).count);
  double turns = 0;
  for (std::size_t frame = 0; frame < head.size(); ++frame) {
    const double time = static_cast<double>(frame) / rate;
    head[frame] = static_cast<float>(maths::sin(maths::two_pi * turns) * maths::exp(-time * 14));
    turns += settled_hertz * (1 + 1.3 * maths::exp(-time * 45)) / rate;
  }
  add(head, noise_burst(500, 0.8, seconds(0.025)), 0.4);
  return struck(std::move(head), seconds(0.002));
}

const Instrument boom{
    .name = "boom", .is_pitched = false, .program = 116, .drum_key = 36, .recipe = build_boom};

}  // namespace crosstown::sounds
