// The scenario keys under `mix`. They change only the audio.
#pragma once

#include <algorithm>
#include "core/declaration.hpp"
#include "core/timeline.hpp"
#include "effects/effect.hpp"
#include "score/layer.hpp"

namespace crosstown::score {

inline constexpr std::size_t most_inserts = 8;

/// One effect in a strip's chain, written as {NAME: {KNOB: VALUE}}.
struct InsertSettings {
  const effects::EffectKind* kind = nullptr;
  /// One a knob.
  std::vector<double> values;

  void keys(auto& key) {
    for (const effects::Knob& knob : std::span(kind->knobs).subspan(values.size()))
      values.push_back(knob.usual);
    for (std::size_t index = 0; index < values.size(); ++index)
      key(kind->knobs[index].key, values[index], kind->knobs[index].help, kind->knobs[index].range);
  }
  friend bool operator==(const InsertSettings&, const InsertSettings&) = default;
};

void read(const Field& field, std::vector<InsertSettings>& inserts);
void describe(const InsertSettings& insert, Declaration& key);

/// All that the mixer does to one layer.
struct StripLevels {
  Share reverb;
  Share echo;
  double gain = 0;
  bool mute = false;
  double low_pass = 20'000;
  double high_pass = 20;
  Share resonance;
  double width = 1;
  std::optional<std::vector<InsertSettings>> effects;
  /// Its own gain is as low as it goes, which silences a clip.
  bool is_fader_down = false;

  friend bool operator==(const StripLevels&, const StripLevels&) = default;
};

struct StripSettings : StripLevels {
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
    key("effects", effects, "Further effects, before its fader.");
  }
};

struct Room {
  Micros reverb_time;
  Frames echo_time;
  Share echo_feedback;

  friend bool operator==(const Room&, const Room&) = default;
};

struct MixSettings {
  static constexpr std::size_t most_strips = 256;

  double gain = 0;
  Micros reverb_time = seconds(2.4);
  BeatTicks echo_time = beats(0.75);
  Share echo_feedback = percent(50);
  /// One a layer, in order.
  std::vector<StripSettings> strips;

  void add(const std::shared_ptr<const Layer>& layer) {
    strips.push_back({{layer->reverb, layer->echo}, layer});
  }

  /// Adds the layers that only a later scenario has.
  void welcome(const MixSettings& later);

  Layers layers() const { return mapped(strips, &StripSettings::layer); }

  /// With the master gain and the solos worked in.
  StripLevels levels_of(const Layer& layer) const {
    const StripSettings& strip = strips[layer.index];
    StripLevels levels = static_cast<const StripLevels&>(strip);
    levels.is_fader_down = strip.gain <= any_decibels.low;
    levels.gain += gain;
    levels.mute |= !strip.solo && std::ranges::any_of(strips, &StripSettings::solo);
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
    for (StripSettings& strip : strips)
      key(strip.layer->is_built_in() ? strip.layer->built_in_name : strip.layer->name, strip,
          "The level and sends of one layer.");
  }
};

/// The row of this name among the layers of a piece. One that only a later scenario has is added.
const Layer& welcome(Layers& layers, const Layer& guest);

}  // namespace crosstown::score
