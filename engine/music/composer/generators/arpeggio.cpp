// The tones of the chord, one at a time.
#include "composer/generators/accompanist.hpp"

namespace crosstown::composer {

namespace {

enum class Sweep { up, down, up_down, alberti, random };

constexpr auto names_of(Sweep /*unused*/) { return name_array("up", "down", "up_down", "alberti", "random"); }

struct ArpeggioSettings : AccompanimentSettings {
  Sweep figure = Sweep::up;
  std::vector<int> order;
  int notes = 4;

  ArpeggioSettings() {
    sound = &sounds::soft_pluck;
    velocity = 62;
    hold = 2;
    spread = 0.3;
    range = {52, 88};
  }

  void keys(auto& key) {
    AccompanimentSettings::keys(key);
    key("figure", figure, "The way that it goes through its notes.");
    key("notes", notes, "How many tones of the chord it climbs, from the bass note up.",
        Range{2, 16, "tones"});
    key("order", order, "A figure of your own, such as [1, 3, 2, 4], where 1 is the lowest tone.",
        Range{1, 16, "from 1"});
  }
};

class Arpeggio final : public Accompanist<ArpeggioSettings> {
 public:
  using Accompanist::Accompanist;

  static constexpr Share joins_at = percent(20);

  void on_chord() override { turn_ = 0; }
  void keep(State& state) override {
    Accompanist::keep(state);
    state("turn last_rung", turn_, last_rung_);
  }

 private:
  std::vector<Hit> plain_hits(const Meter& meter) const override {
    std::vector<BeatTicks> places;
    for (BeatTicks place; place < meter.length(); place += settings_.step) places.push_back(place);
    places.push_back(meter.length());
    return hits_at(places);
  }

  int next_rung() {
    const auto notes = static_cast<std::size_t>(settings_.notes);
    const std::size_t turn = turn_++;
    if (!settings_.order.empty()) return in_turn(settings_.order, turn) - 1;
    switch (settings_.figure) {
      case Sweep::up: return static_cast<int>(turn % notes);
      case Sweep::down: return static_cast<int>(notes - 1 - turn % notes);
      case Sweep::up_down: return static_cast<int>(there_and_back(turn, notes));
      case Sweep::alberti: return std::array{0, 2, 1, 2}[turn % 4];
      case Sweep::random:
        return last_rung_ = (last_rung_ + rng_.between(1, settings_.notes - 1)) % settings_.notes;
    }
    return 0;
  }

  int rung_count() const {
    if (!settings_.order.empty()) return std::ranges::max(settings_.order);
    return settings_.figure == Sweep::alberti ? 3 : settings_.notes;
  }

  // Seconds at the bottom of a figure are muddy, so it climbs from the bass note by thirds or more. Each tone
  // of a written chord has its turn before any comes again.
  theory::Pitch pitch_on(int rung) const {
    constexpr theory::Pitch clear_from = 60;
    const auto& chord = harmony_.chord();
    const theory::PitchSet tones = chord ? chord->chief_tones(rung_count()) : harmony_.chord_tones();
    theory::Pitch pitch = harmony_.bass().from(settings_.range.low);
    for (theory::PitchSet played; rung > 0; --rung) {
      if (chord) played.add(theory::PitchClass(pitch));
      const bool has_more = played.size() < tones.size();
      pitch = tones.climb(pitch < clear_from ? pitch + 2 : pitch, 1);
      while (has_more && played.contains(theory::PitchClass(pitch))) pitch = tones.climb(pitch, 1);
    }
    return settings_.range.fold(pitch);
  }

  void play(const Hit& hit, double stress) override {
    if (hit.place == BeatTicks{} && settings_.order.size() <= turn_) turn_ = 0;
    player_.play(settings_, stroke(pitch_on(next_rung()), hit.length, stress));
  }

  void play_closing(BeatTicks length) override {
    for (int rung = 0; rung < std::min(settings_.notes, 5); ++rung)
      clock_.at(clock_.now() + std::min(length, clock_.ticks(seconds(0.8))) * rung / 8, close_(rung, length));
  }

  std::size_t turn_ = 0;
  int last_rung_ = 0;
  Action<int, BeatTicks> close_{
      clock_, "close", [this](int rung, BeatTicks length) {
        player_.play(settings_, stroke(pitch_on(rung), scaled(length, 1 / settings_.hold), 0.85));
      }};
};

}  // namespace

LayerSettings generators::arpeggio() {
  return LayerSettings::of<Arpeggio>("Plays the tones of the chord, one at a time.",
                                     {.generator = "arpeggio",
                                      .voices = {.priority = 3, .needs_chord = true},
                                      .reverb = percent(25),
                                      .echo = percent(35),
                                      .bearing = {.sets_register = true, .sets_groove = true},
                                      .look = {.height = 48, .reason = "a step of the arpeggio on {scale}"}});
}

}  // namespace crosstown::composer
