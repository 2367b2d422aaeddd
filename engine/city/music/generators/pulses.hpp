// What the pulses of both styles share.
#pragma once

#include "city/music/city_music.hpp"

namespace crosstown::city {

/// How a sequence goes from stop to stop.
enum class Walk { forward, backward, ping_pong, random, mutating };
constexpr auto names_of(Walk /*unused*/) {
  return name_array("forward", "backward", "ping_pong", "random", "mutating");
}

struct PulseSettings {
  bool enabled = true;
  std::vector<Sound> sounds{&sounds::felt_mallet, &sounds::kalimba, &sounds::electric_piano,
                            &sounds::glass,       &sounds::marimba, &sounds::soft_pluck};
  std::vector<Walk> walks{Walk::forward, Walk::ping_pong, Walk::mutating, Walk::backward};
  std::vector<int> rungs{0, 1, -1, 2};
  Share ornament = percent(30);
  double from_requests = 1.5;
  double full_requests = 22;
  int voice_limit = 32;
  Arc fade_in;
  Arc vibrato;
  Arc tremolo;
  Arc portamento;
  Arc reverse;

  void keys(auto& key) {
    key("enabled", enabled, "Whether the pulses play.");
    key("sounds", sounds, "The colour groups take these sounds in turn.");
    key("walks", walks, "How a group steps through its destinations. The groups take these in turn.");
    key("rungs", rungs, "For each destination in turn, how far its note lies above the group's.",
        Range{-5, 5, "chord tones"});
    key("ornament", ornament, "The share of weak steps that take a neighbouring tone.", any_share);
    key("from_requests", from_requests, "The open requests at which pulses begin to replace the pads.",
        Range{0, 100'000, "requests"});
    key("full_requests", full_requests, "The open requests at which the pulses are in full.",
        Range{0, 100'000, "requests"});
    key("voice_limit", voice_limit, "How many pulses may ring before the oldest fades.",
        Range{1, 1024, "voices"});
    key("fade_in", fade_in, "How long each note takes to swell.", Range{0, 4, "seconds"});
    key("vibrato", vibrato, "The swing of each note's pitch, to either side.", Range{0, 100, "cents"});
    key("tremolo", tremolo, "How far each note's level dips.", any_share);
    key("portamento", portamento, "How long each note takes to slide from the last.", Range{0, 2, "seconds"});
    key("reverse", reverse, "The chance that a note plays backwards.", any_share);
  }
};

/// Follows how far the open requests have moved the music from pads (0) to pulses (1).
class PulseGenerator : public CityGenerator<PulseSettings> {
 public:
  void keep(State& state) override { state("drive usual_requests", drive_, usual_requests_); }

 protected:
  explicit PulseGenerator(const LayerContext& context)
      : CityGenerator(context), usual_requests_(static_cast<double>(view_.report().requests)) {
    clock_.every(
        one_beat, [this] { follow_requests(); }, Phase::rhythm);
  }

  double drive_ = 0;

 private:
  // The count jumps with every car, so the music follows its recent average.
  void follow_requests() {
    constexpr Micros memory = seconds(8);
    usual_requests_ = maths::blend(usual_requests_, static_cast<double>(view_.report().requests),
                                   ratio(clock_.time(one_beat), memory));
    drive_ = settings_.enabled
                 ? maths::progress(usual_requests_, settings_.from_requests, settings_.full_requests)
                 : 0;
    if (layer_->is_built_in()) city_.drive = drive_;
  }

  double usual_requests_;
};

inline score::Layer pulse_row(std::string_view generator) {
  return {.generator = generator,
          .voices = {.priority = 3, .needs_chord = true},
          .reverb = percent(28),
          .echo = percent(45),
          .is_split_by_group = true,
          .bearing = {.sets_register = true, .sets_groove = true},
          .look = {.height = 72,
                   .reason = "a note of {scale} with no colour group",
                   .group_reason = "a step of group {group}'s rhythm{steps}, with {requests} requests open"}};
}

}  // namespace crosstown::city
