// What arpeggios, comping and bass lines share: a rhythm of steps, played on the chord of the moment.
#pragma once

#include "composer/generator.hpp"
#include "composer/note_player.hpp"

namespace crosstown::composer {

inline constexpr Range any_step{1.0 / 16, 16};

struct AccompanimentSettings : Touch {
  theory::Steps steps;
  BeatTicks step = one_beat / 2;
  Share density = percent(50);
  theory::PitchRange range;
  Share room = percent(50);

  void keys(auto& key) {
    Touch::keys(key);
    key("steps", steps, "Its rhythm, such as x..x..x. With none, it has a plain one of its own.");
    key("step", step, "The length of a step.", any_step);
    key("density", density, "A step written as a digit plays when this is at least so many tenths.",
        any_share);
    key("range", range, "The notes that it keeps to, such as C3..C5.");
    key("room", room,
        "How much room it leaves a tune. It keeps off its notes, holds back while it moves, and fills its "
        "rests.",
        any_share);
  }
};

template <class Keys>
class Accompanist : public Generator<Keys> {
 public:
  explicit Accompanist(const LayerContext& context)
      : Generator<Keys>(context), player_(context), rng_(context.seed, "accompaniment") {
    clock_.plan_every_bar([this] { schedule_bar(); });
  }

  void on_settings(score::MixMove /*move*/) override { player_.let_go_if_disabled(settings_); }
  void on_chord() override { chord_at_ = clock_.now(); }

  void on_cadence(const ClosingChord& chord) override {
    if (settings_.enabled) play_closing(chord.length);
  }

  void keep(State& state) override {
    state("player rng chord_at was_enabled", player_, rng_, chord_at_, was_enabled_);
  }

 protected:
  using Base = Generator<Keys>;
  using Base::clock_, Base::form_, Base::harmony_, Base::settings_;
  using Hit = theory::Steps::Hit;

  /// With no steps. Unless a generator has its own, they are the strong pulses.
  virtual std::vector<Hit> plain_hits(const Meter& meter) const {
    std::vector<BeatTicks> places = meter.pulses();
    std::erase_if(places, [&](BeatTicks place) { return place < meter.length() && !meter.is_strong(place); });
    return hits_at(places);
  }

  virtual void play(const Hit& hit, double stress) = 0;
  virtual void play_closing(BeatTicks length) = 0;
  /// Whether a note that would be held into the next chord of a progression is struck again there.
  virtual bool moves_with_chords() const { return false; }

  Stroke stroke(theory::Pitch pitch, BeatTicks length, double stress) const {
    return {.pitch = pitch,
            .length = length,
            .stress = stress,
            .leeway = {Role::accompaniment, {}, settings_.range, settings_.room > Share{}}};
  }

  /// A hit at each of the places but the last, which ends the bar.
  static std::vector<Hit> hits_at(const std::vector<BeatTicks>& places) {
    std::vector<Hit> hits;
    for (std::size_t index = 0; index + 1 < places.size(); ++index) {
      const BeatTicks length = places[index + 1] - places[index];
      hits.push_back({places[index], length, length, 'x'});
    }
    return hits;
  }

  NotePlayer player_;
  /// It starts afresh at each hit, so that an edit to one leaves the others as they were.
  Rng rng_;

 private:
  void play_through_chords(Hit hit, double stress) {
    const auto& next = harmony_.upcoming;
    const BeatTicks lead = next ? next->at - clock_.unswung_now() : BeatTicks{};
    if (moves_with_chords() && lead > BeatTicks{} && hit.length - lead >= one_beat) {
      const Hit rest{hit.place + lead, hit.length - lead, hit.room - lead, 'x'};
      this->at(next->at, lead, play_on_(rest, stress));
      hit.length = hit.room = lead;
    }
    play(hit, stress);
  }

  // Where a transition cuts in with another chord, a long note that would have begun by now is struck late.
  void schedule_bar() {
    const bool was_enabled = std::exchange(was_enabled_, settings_.enabled);
    if (!settings_.enabled) return;
    const Bar bar = clock_.bar();
    const BeatTicks place = clock_.now() - bar.start;
    const bool begins_again =
        clock_.is_at_cut() && (place == BeatTicks{} || chord_at_ == clock_.now() || !was_enabled);
    if (begins_again) player_.let_go(score::ReleaseReason::replaced);
    for (Hit hit : settings_.steps.is_empty()
                       ? plain_hits(bar.meter)
                       : settings_.steps.hits_in(bar.meter, form_.place().bar_in_section, settings_.step)) {
      if (const BeatTicks late = place - hit.place;
          begins_again && late > BeatTicks{} && hit.length - late >= one_beat)
        hit = {place, hit.length - late, hit.room - late, hit.letter};
      this->at(bar.start + hit.place, settings_.step, take_step_(hit));
    }
  }

  void take_step(const Hit& hit) {
    rng_ = Rng(this->seed_, "accompaniment", clock_.unswung_now().count);
    const Share opening = settings_.room * this->voices_.ear().opening_at(clock_.unswung_now());
    if (!is_wanted(hit, opening) || this->voices_.is_taken(*this->layer_)) return;
    play_through_chords(
        hit, hit.stress() * maths::blend(0.86, 1.04, clock_.weight()) * (1 + 0.1 * as_fraction(opening)));
  }

  // Only the steps that the composer has left open give way to a tune.
  bool is_wanted(const Hit& hit, Share opening) {
    const Share density = form_.by_tension(settings_.density);
    if (opening == Share{}) return hit.plays(density, rng_);
    if (hit.letter == '?') return rng_.chance((whole_share + opening) / 2);
    if (settings_.steps.is_empty() && clock_.weight() < 0.6) return rng_.chance(whole_share + opening);
    return hit.plays(density + opening * 2 / 5, rng_);
  }

  std::optional<BeatTicks> chord_at_;
  bool was_enabled_ = false;
  Action<Hit> take_step_{clock_, "step", this, &Accompanist::take_step};
  Action<Hit, double> play_on_{clock_, "play on", this, &Accompanist::play_through_chords};
};

}  // namespace crosstown::composer
