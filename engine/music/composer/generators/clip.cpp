// The row and the keys of a layer that plays recordings. ClipLayers plays all such layers together, since
// they must keep in step with each other and outlast a change of scenario.
#include "composer/clip_keys.hpp"
#include "composer/generator.hpp"

namespace crosstown::composer {

LayerSettings generators::clip() {
  return LayerSettings::of<Generator<ClipSettings>>(
      "Loops a recording. A new layer has this generator if it is given a clip.",
      {.generator = "clip", .midi = score::MidiUse::none, .look = {.height = 28}});
}

}  // namespace crosstown::composer
