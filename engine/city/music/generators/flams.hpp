// Requests that appear, or are served, at about the same time fan out as a flam.
#pragma once

#include "city/music/city_music.hpp"

namespace crosstown::city {

class Flams {
 public:
  Flams(const LayerContext& context, const CityMusic& city)
      : clock_(context.clock), voices_(context.voices), city_(city) {}

  void hear(const events::Event& event) {
    if (const auto* request = event.as<events::Request>())
      add(requests_, request->destination, trigger_of(event), one_beat, settings_.request_flam);
    if (const auto* delivery = event.as<events::Delivery>())
      add(deliveries_, delivery->destination, trigger_of(event), settings_.delivery_grid,
          settings_.delivery_flam);
  }

 private:
  struct Flam {
    Sound sound;
    double gain;
    BeatTicks start{-1};
    int strokes = 0;
  };

  // Each stroke is softer and higher than the last, like a stick bouncing.
  void add(Flam& flam, events::DestinationId destination, Trigger trigger, BeatTicks grid,
           BeatTicks spacing) {
    const BeatTicks start = clock_.next_on(grid);
    if (std::exchange(flam.start, start) != start) flam.strokes = 0;
    if (flam.strokes >= settings_.flam_limit) return;
    const int stroke = flam.strokes++;
    clock_.at(start + spacing * stroke, [this, flam, place = view_.destination(destination), trigger, stroke,
                                         finest = theory::Rhythm({spacing, grid}).grid()] {
      score::Note note{
          .layer = city_.layer("drum"), .sound = flam.sound, .length = clock_.frames(seconds(0.2))};
      note.cents = 70.0 * std::min(stroke, 8);
      note.gain = flam.gain / (1 + 0.35 * stroke);
      note.fade_out = clock_.frames(seconds(0.05));
      note.group = place.group;
      note.grid = finest;
      note.cause = clock_.cause(trigger);
      view_.place(note, place.at);
      voices_.play(note);
    });
  }

  composer::Clock& clock_;
  composer::Voices& voices_;
  const CityMusic& city_;
  const View& view_ = city_.view();
  const MetroSettings& settings_ = city_.keys().metro;
  Flam requests_{&sounds::hat, 0.055};
  Flam deliveries_{&sounds::bap, 0.06};
};

}  // namespace crosstown::city
