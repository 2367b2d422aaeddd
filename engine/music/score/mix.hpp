// The scenario keys under `mix`. They change only the audio.
#pragma once

#include <algorithm>
#include "core/declaration.hpp"
#include "core/timeline.hpp"
#include "score/layer.hpp"

namespace crosstown::score {

/// All that the mixer does to one layer.
struct BusLevels {
  Share reverb;
  Share echo;
  double gain = 0;
  bool mute = false;
  double low_pass = 20'000;
  double high_pass = 20;
  Share resonance;
  double width = 1;

  friend bool operator==(const BusLevels&, const BusLevels&) = default;
};

struct BusSettings : BusLevels {
  std::shared_ptr<const Layer> layer;
  bool solo = false;

  void keys(auto& key) {
    constexpr Range audible{20, 20'000, "hertz"};
    key("gain", gain, "The layer's level.", any_decibels);
    key("mute", mute, "Silences the layer.");
    key("solo", solo, "Silences every layer that is not soloed.");
    key("reverb", reverb, "How much of it goes to the reverb.", any_share);
    key("echo", echo, "How much of it goes to the echo, when the echo is heard.", any_share);
    key("low_pass", low_pass, "The cutoff of its low-pass. 20000 is open.", audible);
    key("high_pass", high_pass, "The cutoff of its high-pass. 20 is open.", audible);
    key("resonance", resonance, "How much its low-pass rings at the cutoff.", any_share);
    key("width", width, "Its stereo width: 0 is mono, and 1 leaves it as it is.", Range{0, 2, "times"});
  }
};

struct Room {
  Micros reverb_time;
  Frames echo_time;
  Share echo_feedback;

  friend bool operator==(const Room&, const Room&) = default;
};

struct MixSettings {
  static constexpr std::size_t most_buses = 256;

  double gain = 0;
  Micros reverb_time = seconds(2.4);
  BeatTicks echo_time = beats(0.75);
  Share echo_feedback = percent(50);
  /// One a layer, in order.
  std::vector<BusSettings> buses;

  void add(const std::shared_ptr<const Layer>& layer) {
    buses.push_back({{layer->reverb, layer->echo}, layer});
  }

  /// The layer of this name. One that only a later scenario has gets a bus after the others.
  const Layer& welcome(const Layer& guest) {
    for (const BusSettings& bus : buses) {
      if (same_name(bus.layer->name, guest.name)) return *bus.layer;
    }
    if (buses.size() == most_buses)
      fail("the scenarios of one piece are past the limit of {} layers in all", most_buses);
    auto row = std::make_shared<Layer>(guest);
    row->index = static_cast<int>(buses.size());
    row->voices.racks = 1;
    add(row);
    return *row;
  }

  void welcome(const MixSettings& later) {
    for (const BusSettings& bus : later.buses) welcome(*bus.layer);
  }

  Layers layers() const {
    Layers all;
    for (const BusSettings& bus : buses) all.push_back(bus.layer);
    return all;
  }

  /// With the master gain and the solos worked in.
  BusLevels levels_of(const Layer& layer) const {
    const BusSettings& bus = buses[layer.index];
    BusLevels levels = static_cast<const BusLevels&>(bus);
    levels.gain += gain;
    levels.mute |= !bus.solo && std::ranges::any_of(buses, &BusSettings::solo);
    return levels;
  }

  Room room_at(Tempo tempo, SampleRate rate) const {
    return {reverb_time, Timeline(tempo, rate).frames_in(echo_time, {}), echo_feedback};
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
