// The scenario keys under `mix` and `buses`. They change only the audio.
#pragma once

#include <algorithm>

#include "core/timeline.hpp"
#include "score/effect_keys.hpp"
#include "score/layer.hpp"

namespace crosstown::score {

struct SendSettings {
  NameInUse bus;
  Share level;
  /// As for the strip's own, but without the buses that the sound will pass through anyway.
  double held_gain = 1;

  friend bool operator==(const SendSettings&, const SendSettings&) = default;
};

struct Sends : std::vector<SendSettings> {
  /// It is added if there is none.
  SendSettings& to(const NameInUse& bus);
};

/// Each lies over the send to the same bus, and leaves the others.
void read(const Field& field, Sends& sends);
void describe(const Sends& sends, Declaration& key);

/// All that the mixer does to one layer, one bus or the whole mix.
struct StripLevels {
  Share reverb;
  Share echo;
  double gain = 0;
  bool mute = false;
  double low_pass = effects::audible.high;
  double high_pass = effects::audible.low;
  Share resonance;
  double width = 1;
  std::optional<Inserts> effects;
  Sends sends;
  /// The one that holds it. Empty for the whole mix.
  std::string bus;

  // These are worked out from the other strips.
  /// What the faders of the buses that hold it come to. Its sends follow them.
  double held_gain = 1;
  /// For the log, which gives a layer's gain with that of the whole mix.
  double master_gain = 0;
  /// Something on its way to the output may remember a sound for long.
  bool lingers = false;

  /// Its own gain is as low as it goes, which silences a clip.
  bool is_fader_down() const { return gain <= any_decibels.low; }
  bool is_silenced() const { return mute || held_gain == 0; }
  std::span<const InsertSettings> inserts() const {
    return effects ? std::span(*effects) : std::span<const InsertSettings>();
  }

  void tone_keys(auto&& key) {
    key("low_pass", low_pass, "The cutoff of its low-pass. 20000 is open.", effects::audible);
    key("high_pass", high_pass, "The cutoff of its high-pass. 20 is open.", effects::audible);
    key("resonance", resonance, "How much its low-pass rings at the cutoff.", any_share);
    key("width", width, "Its stereo width: 0 is mono, and 1 leaves it as it is.", Range{0, 2, "times"});
    key("effects", effects, "Further effects, before its fader.");
  }
  friend bool operator==(const StripLevels&, const StripLevels&) = default;
};

/// Of a layer or a bus.
struct StripSettings : StripLevels {
  /// Null for a bus.
  std::shared_ptr<const Layer> layer;
  bool solo = false;
  std::string name = layer ? layer->name : "";
  /// Its name under `mix`. It is empty for a built-in layer whose name a bus has taken.
  std::string mix_key = layer && layer->is_built_in() ? layer->built_in_name : name;
  /// Where a bus is declared.
  Place place;

  void keys(auto& key) {
    key("gain", gain, "The layer's level, or the bus's.", any_decibels);
    key("mute", mute, "Silences the layer or the bus.");
    key("solo", solo, "Silences every layer that is not heard through something soloed.");
    key("reverb", reverb, "How much of it goes to the reverb.", any_share);
    key("echo", echo, "How much of it goes to the echo, when the echo is heard.", any_share);
    key("sends", sends, "How much of it goes to each of some buses, as in {hall: 30%}.");
    tone_keys(key);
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
  /// What stems, meters and the log call the whole mix.
  static constexpr std::string_view master_name = "mix";

  StripLevels master;
  Micros reverb_time = seconds(2.4);
  BeatTicks echo_time = beats(0.75);
  Share echo_feedback = percent(50);
  /// One a layer, in order.
  std::vector<StripSettings> strips;
  std::vector<StripSettings> buses;

  void add(const std::shared_ptr<const Layer>& layer) {
    strips.push_back({{layer->reverb, layer->echo}, layer});
  }

  /// Adds the layers that only a later scenario has.
  void welcome(const MixSettings& later);

  Layers layers() const { return mapped(strips, &StripSettings::layer); }
  /// The buses, and then the layers.
  std::vector<const StripSettings*> all() const;
  std::vector<std::string_view> names() const {
    return mapped(all(), [](const StripSettings* strip) { return std::string_view(strip->name); });
  }
  /// A bus or a layer, by any of its names. Null if there is none.
  const StripSettings* find(std::string_view name) const;
  StripSettings* find(std::string_view name);
  bool has_solo() const;
  /// By its own key, or by a solo elsewhere.
  bool is_muted(const StripSettings& strip) const;

  /// With the solos and the buses that hold it worked in.
  StripLevels levels_of(const StripSettings& strip) const;
  StripLevels levels_of(const Layer& layer) const { return levels_of(strips[layer.index]); }

  Room room_at(Tempo tempo, SampleRate rate) const {
    return {reverb_time, Timeline(tempo, rate).frames_in(echo_time, {}), echo_feedback};
  }

  /// Calls `visit` with the levels of the whole mix and of each bus and layer.
  void for_each_strip(const auto& visit) {
    visit(master);
    for (auto* rows : {&buses, &strips}) std::ranges::for_each(*rows, visit);
  }

  static MixSettings of(const Layers& layers) {
    MixSettings mix;
    for (const auto& layer : layers) mix.add(layer);
    return mix;
  }

  void room_keys(auto& key) {
    key("gain", master.gain, "The level of the whole mix, before the limiter.", any_decibels);
    key("reverb_time", reverb_time, "How long the reverb takes to fall by 60 dB.", Range{0.2, 10});
    key("echo_time", echo_time, "The time between the echo's repeats.", Range{0.125, 4});
    key("echo_feedback", echo_feedback, "What is left of each repeat in the next.", Range{0, 0.85});
  }

  // A layer may be called resonance, and that name is then its own.
  void keys(auto& key) {
    room_keys(key);
    master.tone_keys([&](std::string_view name, auto& value, std::string_view help, auto... range) {
      if (find(name) == nullptr) key(name, value, help, range...);
    });
    for (StripSettings& strip : strips) {
      if (!strip.mix_key.empty()) key(strip.mix_key, strip, "The level and sends of one layer.");
    }
    for (StripSettings& bus : buses) key(bus.mix_key, bus, "The level and sends of one bus.");
  }
};

/// The row of this name among the layers of a piece. One that only a later scenario has is added.
const Layer& welcome(Layers& layers, const Layer& guest);

}  // namespace crosstown::score
