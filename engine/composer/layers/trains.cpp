// Each train is a drum sequencer with a clock of its own, which runs as fast as the train does.
#include <map>

#include "composer/layers/layers.hpp"

namespace crosstown::composer {
namespace {

class Trains final : public Part {
 public:
  explicit Trains(Stage& stage)
      : stage_(stage), settings_(stage.settings.trains), rng_(stage.seed, "trains") {
    stage.agenda.every(settings_.grid, [this, grid = settings_.grid] { roll(grid); });
  }

  void hear(const events::Event& event) override {
    const auto* train = event.as<events::Train>();
    if (train == nullptr) return;
    if (train->state == events::TrainState::gone) return void(sequencers_.erase(train->id));
    if (!sequencers_.contains(train->id)) {
      // Starting at the music's place in the bar puts a train at full speed in time with it.
      sequencers_.emplace(train->id, Sequencer{rng_.pick(settings_.rhythms),
                                               stage_.agenda.next_on(settings_.grid) % one_bar});
      if (settings_.enabled)
        stage_.performer.announce(
            score::RhythmChange{score::Layer::train, {}, sequencers_.at(train->id).rhythm});
    }
    sequencers_.at(train->id).latest = *train;
  }

 private:
  struct Sequencer {
    theory::Rhythm rhythm;
    BeatTicks position;
    events::Train latest;
    std::size_t hits = 0;
  };

  void roll(BeatTicks grid) {
    if (!settings_.enabled || !stage_.city.is_running()) return;
    const double haste = stage_.city.speed() == events::GameSpeed::fast ? 2 : 1;
    for (auto& [id, sequencer] : sequencers_) {
      const double pace =
          std::clamp(ratio(sequencer.latest.per_second, events::one_tile) / settings_.in_time_at, 0.0, 4.0);
      const BeatTicks next = sequencer.rhythm.first_onset_from(sequencer.position).at;
      sequencer.position += scaled(grid, pace * haste);
      if (next < sequencer.position) clack(sequencer, std::min(pace, 1.0), grid);
    }
  }

  // The second wheel of a pair lands lighter and higher than the first.
  void clack(Sequencer& sequencer, double pace, BeatTicks grid) {
    const std::size_t hit = sequencer.hits++;
    score::Note note{.layer = score::Layer::train,
                     .sound = in_turn(settings_.sounds, hit),
                     .length = stage_.frames(seconds(0.3))};
    note.cents = 250 * (pace - 1) + (hit % 2 == 1 ? 180 : 0);
    note.gain = 0.13 * maths::blend(0.45, 1, pace) * (hit % 2 == 1 ? 0.7 : 1) * rng_.uniform(0.85, 1);
    note.fade_out = stage_.frames(seconds(0.15));
    note.grid = grid;
    stage_.place(note, sequencer.latest.at);
    stage_.performer.play(note);
  }

  Stage& stage_;
  const TrainSettings& settings_;
  Rng rng_;
  std::map<events::TrainId, Sequencer> sequencers_;
};

}  // namespace

std::unique_ptr<Part> make_trains(Stage& stage) { return std::make_unique<Trains>(stage); }

}  // namespace crosstown::composer
