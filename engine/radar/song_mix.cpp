#include "radar/song_mix.hpp"

#include <algorithm>

#include "composer/arrangement.hpp"

namespace crosstown::radar {

const score::MixSettings& song_mix() {
  static const score::MixSettings mix = composer::Arrangement{}.mix;
  return mix;
}

const score::Layer* song_layer(std::string_view name) {
  return std::ranges::find(song_mix().strips, name,
                           [](const score::StripSettings& bus) { return std::string_view(bus.layer->name); })
      ->layer.get();
}

}  // namespace crosstown::radar
