// The one graph of strips.
//
//   each layer ─┬▶ the buses that hold it ─────▶ master
//   and bus     ├▶ the buses that it sends to ─▶ master
//               ├▶ echo ─┬──────────┬▶ returns ▶ master
//               └────────┴▶ reverb ─┘
//
// For stems, each bus and the master have a copy for each stem. A stem keeps to its copies as it passes
// through them, and whatever is sent joins the last stem, until it meets a bus that has a stem of its own.
//
// One thread prepares changes, which may allocate, while another carries them out and mixes, which may not.
#pragma once

#include <deque>
#include <map>
#include <string>

#include "core/graph.hpp"
#include "effects/limiter.hpp"
#include "mixer/linked_strips.hpp"
#include "mixer/meter_board.hpp"

namespace crosstown::mixer {

struct Setup {
  score::MixSettings mix;
  Tempo tempo;
  SampleRate rate;
  bool has_stems = false;
  /// In decibels, on top of the mix's own gain.
  double trim = 0;
  /// Where the samples of its sounds are kept.
  Assets assets;
  /// The layers and buses that get a stem. With none named, each layer does.
  std::vector<std::string> stems;
  /// Null unless another thread is to read the meters. It must outlive the mixer.
  MeterBoard* meters = nullptr;

  /// The mix, any stems, and then all that is in none of those.
  std::size_t tracks() const {
    return has_stems ? 2 + (stems.empty() ? mix.strips.size() : stems.size()) : 1;
  }
};

/// Of a setup with a stem for each layer.
std::vector<std::string> track_names(const score::MixSettings& mix);

class Mixer {
 public:
  explicit Mixer(const Setup& setup);

  // For the thread that prepares.

  /// What a cue for the mix comes to. A layer or a bus that is new gets a strip.
  Changes prepare(const score::Cue& cue);
  Strip& strip_of(const score::Layer& layer) { return layers_[layer.index]->strips[0]; }
  /// For what the layer's voices send to the reverb by themselves. It is a copy of the layer's own strip that
  /// feeds nothing else. Call it once at most.
  Strip& add_reverb_strip(const score::Layer& layer, Changes& changes);
  /// The gain that the layer and the whole mix opened with. Voices apply it at no cost, and the faders move
  /// from there.
  double input_gain(const score::Layer& layer) const { return layers_[layer.index]->input_gain; }

  // For the thread that mixes.

  /// Frames never decrease. Allocates if it has no room.
  void schedule(Frames at, const Change& change) { scheduled_.emplace_back(at, change); }
  void reserve(int changes) { scheduled_.reserve(changes); }
  bool has_room() const { return scheduled_.size() < scheduled_.capacity(); }

  /// Carries out the changes in the period that begins at `start`. Returns where the next one's period
  /// begins, or else `end`.
  Frames begin(Frames start, Frames end);
  /// Once the layers' strips have been fed, runs every strip. With `is_audible` false, it only moves them on.
  void run(int frames, bool is_audible);
  /// Each track is the limiter's latency late.
  Stereo output(std::size_t track) const { return outputs_[track]->output(); }
  /// Of each layer and bus, and then of the whole mix. The first call starts them. It allocates.
  std::vector<Meter> take_meters();
  /// The most that the limiter has turned the mix down since it or its meter was last asked, in decibels.
  double take_limiting() { return limiter_->take_reduction(); }

  /// How long until the effects and the limiter have forgotten a sound, to well under -90 dBFS.
  Frames memory() const { return memory_; }
  /// The same for a sound that meets no effect but the filters.
  static constexpr Micros dry_memory = seconds(2);

 private:
  /// A layer or a bus.
  struct Channel {
    LinkedStrips strips;
    std::size_t place;
    bool is_bus = false;
    /// Its own, or else the last.
    std::size_t stem = 0;
    double input_gain = 1;
    bool has_levels = false;
  };

  void add_master(Changes& changes);
  Channel& add_channel(const std::string& name, bool is_bus, double decibels, Changes& changes);
  /// It is added if there is none.
  Channel& bus_named(const std::string& name, Changes& changes);
  void move(Channel& channel, const score::StripLevels& levels, Frames now, Frames glide, Changes& changes);
  /// A new sidechain needs its sources to send to it.
  void move_strips(LinkedStrips& strips, const score::StripLevels& levels, Frames now, Frames glide,
                   Changes& changes);
  void route(Channel& channel, Frames glide, Changes& changes);
  /// Into the copy of a bus that takes this stem, where 0 is the whole. No name stands for the master.
  LinkedStrips::Route route_to(const std::string& bus, std::size_t stem, double level, Changes& changes);
  LinkedStrips::Route reverb_route_of_voices(const score::StripLevels& levels);
  LinkedStrips::Route sidechain_route_of(const Channel& channel);
  void move_room(const score::Room& room, Frames glide, Changes& changes) const;
  /// Of each channel, as it is set now.
  Sources sources(Changes& changes);
  void sort_strips(Changes& changes);
  void tidy(Frames now, Changes& changes);

  Commons commons_;
  MeterBoard* meters_;
  double opening_decibels_;
  Frames memory_;
  std::vector<std::string> stem_names_;
  /// The copy for all that has no stem of its own. It is 0 if there are no stems.
  std::size_t last_stem_;
  /// Past the place of any layer.
  std::size_t first_bus_;
  /// By the order of summing. Every layer comes before any bus, so it is no matter when either was added.
  std::map<std::size_t, Channel> channels_;
  std::size_t layers_made_ = 0;
  std::size_t buses_made_ = 0;
  std::vector<Channel*> layers_;
  LinkedStrips master_;
  /// Those that `music.effects` moves, two for each copy of the master.
  std::vector<Effect*> sweeps_;
  effects::Limiter* limiter_ = nullptr;
  std::unique_ptr<Effect> echo_effect_;
  std::unique_ptr<Effect> reverb_effect_;
  Strip echo_;
  Strip reverb_;
  Strip returns_;
  std::deque<Send> return_sends_;
  bool needs_sorting_ = true;
  /// With those of the sends and effects that may still be fading out.
  Sources past_sources_;
  Links<Strip> order_links_;
  std::deque<Links<Effect>> return_links_;
  Frames tidied_at_;

  std::vector<Strip*> outputs_;
  std::span<Strip* const> order_;
  std::vector<std::pair<Frames, Change>> scheduled_;
};

}  // namespace crosstown::mixer
