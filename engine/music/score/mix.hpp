// The scenario keys under `mix`. They change only the audio.
#pragma once

#include "core/declaration.hpp"
#include "score/layer.hpp"

namespace crosstown::score {

struct BusSettings {
  std::shared_ptr<const Layer> layer;
  Share reverb;
  Share echo;
  double gain = 0;
  bool mute = false;
  bool solo = false;

  void keys(auto& key) {
    key("gain", gain, "The layer's level.", any_decibels);
    key("mute", mute, "Silences the layer.");
    key("solo", solo, "Silences every layer that is not soloed.");
    key("reverb", reverb, "How much of it goes to the reverb.", any_share);
    key("echo", echo, "How much of it goes to the echo, when the echo is heard.", any_share);
  }
};

struct MixSettings {
  double gain = 0;
  Micros reverb_time = seconds(2.4);
  BeatTicks echo_time = beats(0.75);
  Share echo_feedback = percent(50);
  /// One a layer, in order.
  std::vector<BusSettings> buses;

  void add(const std::shared_ptr<const Layer>& layer) {
    buses.push_back({layer, layer->reverb, layer->echo});
  }

  static MixSettings of(const Layers& layers) {
    MixSettings mix;
    for (const auto& layer : layers) mix.add(layer);
    return mix;
  }

  void keys(auto& key) {
    key("gain", gain, "The level of the whole mix, before the limiter.", any_decibels);
    key("reverb_time", reverb_time, "How long the reverb takes to fall by 60 dB.", Range{0.2, 10});
    key("echo_time", echo_time, "The time between the echo's repeats.", Range{0.125, 4});
    key("echo_feedback", echo_feedback, "What is left of each repeat in the next.", Range{0, 0.85});
    for (BusSettings& bus : buses) key(bus.layer->name, bus, "The level and sends of one layer.");
  }
};

}  // namespace crosstown::score
