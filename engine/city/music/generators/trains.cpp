// Each train is a drum sequencer with a clock of its own, which runs as fast as the train does.
#include <map>

#include "city/music/city_music.hpp"

namespace crosstown::city {
namespace {

struct TrainSounds {
  bool enabled = true;
  std::vector<Sound> sounds{&sounds::train_clack};
  std::vector<theory::Rhythm> rhythms{theory::Rhythm({beats(0.25), beats(0.75), beats(0.25), beats(0.75)})};
  double in_time_at = 3;
  BeatTicks grid = beats(0.25);

  void keys(auto& key) {
    key("enabled", enabled, "Whether trains are heard.");
    key("sounds", sounds, "A train plays these sounds in turn.");
    key("rhythms", rhythms, "Each train draws one of these rhythms.");
    key("in_time_at", in_time_at, "The speed at which a train keeps the music's tempo.",
        Range{0.1, 100, "tiles a second"});
    key("grid", grid, "The grid that a train's clacks wait for.", Range{1.0 / 16, 1});
  }
};

class Trains final : public CityGenerator<TrainSounds> {
 public:
  explicit Trains(const LayerContext& context) : CityGenerator(context), rng_(seed_, "trains") {
    every(settings_.grid, roll_);
  }

  void on_event(const events::Event& event) override {
    const auto* train = event.as<events::Train>();
    if (train == nullptr) return;
    if (train->state == events::TrainState::gone) {
      sequencers_.erase(train->id);
      return;
    }
    if (!sequencers_.contains(train->id)) {
      // Starting at the music's place in the bar puts a train at full speed in time with it.
      const BeatTicks start = clock_.next_on(settings_.grid);
      const theory::Rhythm& rhythm = rng_.pick(settings_.rhythms);
      sequencers_.emplace(train->id, Sequencer{rhythm, start - clock_.timeline().bar_at(start).start});
      if (settings_.enabled) voices_.announce(score::RhythmChange{layer_, {}, rhythm});
    }
    sequencers_.at(train->id).latest = *train;
  }

  void keep(State& state) override { state("rng sequencers", rng_, sequencers_); }

 private:
  struct Sequencer {
    theory::Rhythm rhythm;
    BeatTicks position;
    events::Train latest;
    std::size_t hits = 0;

    void keep(State& state) { state("rhythm position latest hits", rhythm, position, latest, hits); }
  };

  void roll(BeatTicks grid) {
    if (!settings_.enabled || !view_.is_running()) return;
    const double haste = view_.speed() == events::GameSpeed::fast ? 2 : 1;
    // A rhythm that does not fill the bar begins again with it, so that the train keeps the metre.
    const bool restarts = clock_.is_on_bar_line() && !clock_.bar().meter.is_common();
    for (auto& [id, sequencer] : sequencers_) {
      if (restarts) sequencer.position = {};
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
    score::Note note{
        .layer = layer_, .sound = in_turn(settings_.sounds, hit), .length = clock_.frames(seconds(0.3))};
    note.cents = 250 * (pace - 1) + (hit % 2 == 1 ? 180 : 0);
    note.gain = 0.13 * maths::blend(0.45, 1, pace) * (hit % 2 == 1 ? 0.7 : 1) * rng_.uniform(0.85, 1);
    note.fade_out = clock_.frames(seconds(0.15));
    note.grid = grid;
    view_.place(note, sequencer.latest.at);
    voices_.play(note);
  }

  Rng rng_;
  std::map<events::TrainId, Sequencer> sequencers_;
  Action<> roll_{clock_, "roll", [this] { roll(settings_.grid); }};
};

}  // namespace

LayerSettings generators::trains() {
  return LayerSettings::of<Trains>("Makes each train a drum pattern, which runs as fast as the train does.",
                                   {.generator = "trains",
                                    .voices = {.priority = 1},
                                    .reverb = percent(20),
                                    .echo = percent(20),
                                    .bearing = {.sets_groove = true},
                                    .look = {.reason = "a train on the move{steps}"}});
}

}  // namespace crosstown::city
