// Requests that appear, or are served, at about the same time fan out as a flam.
#include "composer/metro/metro.hpp"

namespace crosstown::composer {
namespace {

class Flams final : public Part {
 public:
  explicit Flams(Stage& stage) : stage_(stage), settings_(stage.settings.metro) {}

  void hear(const events::Event& event) override {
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
    const BeatTicks start = stage_.agenda.next_on(grid);
    if (std::exchange(flam.start, start) != start) flam.strokes = 0;
    if (flam.strokes >= settings_.flam_limit) return;
    const int stroke = flam.strokes++;
    stage_.agenda.at(
        start + spacing * stroke, [this, flam, place = stage_.city.destination(destination), trigger, stroke,
                                   finest = theory::Rhythm({spacing, grid}).grid()] {
          score::Note note{
              .layer = stage_.layer("drum"), .sound = flam.sound, .length = stage_.frames(seconds(0.2))};
          note.cents = 70.0 * std::min(stroke, 8);
          note.gain = flam.gain / (1 + 0.35 * stroke);
          note.fade_out = stage_.frames(seconds(0.05));
          note.group = place.group;
          note.grid = finest;
          note.cause = stage_.cause(trigger);
          stage_.place(note, place.at);
          stage_.voices.play(note);
        });
  }

  Stage& stage_;
  const MetroSettings& settings_;
  Flam requests_{&sounds::hat, 0.055};
  Flam deliveries_{&sounds::bap, 0.06};
};

}  // namespace

std::unique_ptr<Part> make_flams(Stage& stage) { return std::make_unique<Flams>(stage); }

}  // namespace crosstown::composer
