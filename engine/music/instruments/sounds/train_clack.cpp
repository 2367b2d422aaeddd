#include "instruments/sounds/workbench.hpp"

namespace crosstown::sounds {

// A wheel drops into a rail joint: the sleeper thuds, the rail rings for an instant, and the ballast rattles.
static dsp::Sample build_train_clack(RootHertz /*root*/) {
  Waveform joint = ring({{128, 0.7, seconds(0.16)},
                         {437, 0.35, seconds(0.09)},
                         {781, 0.25, seconds(0.07)},
                         {1310, 0.12, seconds(0.05)}});
  add(joint, noise_burst(620, 1.1, seconds(0.2)), 1.6);
  add(joint, noise_burst(2100, 1.5, seconds(0.05)), 0.5);
  return struck(std::move(joint), seconds(0.002));
}

const Instrument train_clack{
    .name = "train_clack", .is_pitched = false, .program = 115, .drum_key = 37, .recipe = build_train_clack};

}  // namespace crosstown::sounds
