#include "radar/song_mix.hpp"

#include <algorithm>

namespace crosstown::radar {

const score::MixSettings& song_mix() {
  const auto row = [](int index, const char* name, Share reverb) {
    return std::make_shared<const score::Layer>(score::Layer{.name = name, .index = index, .reverb = reverb});
  };
  static const auto mix = score::MixSettings::of({row(0, "pulse", percent(28)), row(1, "bass", {}),
                                                  row(2, "drum", percent(8)), row(3, "warning", percent(10)),
                                                  row(4, "ui", percent(35)), row(5, "preset", percent(10))});
  return mix;
}

const score::Layer* song_layer(std::string_view name) {
  return std::ranges::find(song_mix().strips, name,
                           [](const score::StripSettings& bus) { return std::string_view(bus.layer->name); })
      ->layer.get();
}

}  // namespace crosstown::radar
