// A second line. It holds while the tune moves and moves while the tune holds, against its direction and a
// third or a sixth away, and in the tune's rests it echoes the figure that has just been heard.
#include <array>
#include <limits>

#include "composer/generators/accompanist.hpp"

namespace crosstown::composer {

namespace {

struct CounterSettings : AccompanimentSettings {
  CounterSettings() {
    sound = &sounds::hum;
    velocity = 64;
    usual_release = seconds(0.2);
    range = {52, 72};
    room = {};
  }
};

class Counter final : public Accompanist<CounterSettings> {
 public:
  using Accompanist::Accompanist;

  static constexpr Share joins_at = percent(55);

  void keep(State& state) override {
    Accompanist::keep(state);
    state("pitch tune_pitch was_passing echoed", pitch_, tune_pitch_, was_passing_, echoed_);
  }

 private:
  /// What the next note is heard against.
  struct Context {
    std::optional<theory::Pitch> tune;
    /// The move that would echo the tune.
    std::optional<theory::Semitones> echo;
    bool has_weight;
  };

  // It works back from the bar line, since a note between two pulses must lead to another. It breathes at the
  // end of every second bar, unless it is answering there.
  std::vector<Hit> plain_hits(const Meter& meter) const override {
    const Bar bar = clock_.bar();
    const std::vector<BeatTicks> pulses = meter.pulses();
    const BeatTicks last_pulse = pulses.end()[-2];
    Rng rng(seed_, "counter", bar.start.count);
    const bool breathes = form_.place().bar_in_section % 2 == 1 && last_pulse > BeatTicks{} &&
                          voices_.ear().opening_at(bar.start + last_pulse) <= 0;
    std::vector<BeatTicks> places{breathes ? last_pulse : meter.length()};
    for (BeatTicks place = round_up(places.back(), settings_.step) - settings_.step; place > BeatTicks{};
         place -= settings_.step) {
      const int opening = voices_.ear().opening_at(bar.start + place);
      const bool is_pulse = std::ranges::count(pulses, place) > 0;
      const bool leads_on = place + settings_.step == places.back() && (!breathes || places.size() > 1);
      const Share chance =
          is_pulse ? percent(40) + settings_.density : settings_.density * (leads_on ? 1 : 0);
      if (rng.chance(opening < 0 ? chance / (meter.is_strong(place) ? 4 : 12) : chance / (2 - opening)))
        places.push_back(place);
    }
    const bool waits =
        places.size() > 1 && voices_.ear().opening_at(bar.start) < 0 && rng.chance(percent(30));
    if (!waits) places.emplace_back();
    std::ranges::reverse(places);
    return hits_at(places);
  }

  Context context_of(const Hit& hit) {
    const BeatTicks now = clock_.unswung_now();
    Context context{.has_weight = hit.length > one_beat || clock_.bar().meter.is_strong(hit.place)};
    std::vector<Ear::Note> heard = voices_.ear().notes_between(now - one_beat * 6, now + BeatTicks{1});
    if (heard.empty()) return context;
    const score::Layer* const lead = std::ranges::max(heard, {}, &Ear::Note::from).layer;
    std::erase_if(heard, [&](const Ear::Note& note) { return note.layer != lead; });
    if (heard.back().to > now) context.tune = heard.back().pitch;
    echoed_ = voices_.ear().opening_at(now) > 0 ? echoed_ + 1 : 0;
    const std::size_t next = heard.size() - std::min<std::size_t>(heard.size(), 4) + echoed_;
    if (echoed_ > 0 && next < heard.size()) context.echo = heard[next].pitch - heard[next - 1].pitch;
    return context;
  }

  int cost_of_move(theory::Semitones move, const Context& context) const {
    constexpr std::array by_size{24, 0, 0, 6, 6, 12, 200, 18, 26, 26};
    const int size = std::abs(move);
    return by_size.at(size) + (was_passing_ && (size == 0 || size > 2) ? 40 : 0) +
           (context.echo ? 5 * std::min(5, std::abs(move - *context.echo)) : 0);
  }

  int cost_against_tune(theory::Pitch pitch, theory::Pitch tune, bool has_weight) const {
    constexpr std::array by_interval{18, 60, 24, 0, 0, 14, 30, 8, 0, 0, 20, 40};
    const int interval = std::abs(tune - pitch) % theory::octave;
    const bool is_similar = tune_pitch_ && (pitch - pitch_) * (tune - *tune_pitch_) > 0;
    return by_interval.at(interval) / (has_weight ? 1 : 2) + (std::abs(tune - pitch) < 3 ? 20 : 0) +
           (is_similar ? (interval % theory::fifth == 0 ? 40 : 7) : 0);
  }

  theory::Pitch next_pitch(const Context& context) {
    constexpr theory::Semitones reach = 9;
    const theory::PitchSet chord = harmony_.chord_tones();
    const theory::PitchSet tones = context.has_weight ? chord : harmony_.scale().tones();
    const theory::PitchSet guides = harmony_.chord() ? harmony_.chord()->guide_tones() : theory::PitchSet{};
    const theory::Pitch middle = (settings_.range.low + settings_.range.high) / 2;
    std::pair best{std::numeric_limits<int>::max(), settings_.range.fold(chord.nearest(pitch_))};
    for (theory::Pitch pitch = pitch_ - reach; pitch <= pitch_ + reach; ++pitch) {
      const theory::PitchClass tone(pitch);
      if (!tones.contains(tone) || !settings_.range.contains(pitch)) continue;
      int cost = cost_of_move(pitch - pitch_, context) + (pitch - middle) * (pitch - middle) / 8 +
                 rng_.between(0, 10);
      if (context.tune) cost += cost_against_tune(pitch, *context.tune, context.has_weight);
      if (!chord.contains(tone)) cost += std::abs(pitch - pitch_) > 2 ? 30 : 4;
      if (context.has_weight && !guides.contains(tone)) cost += 5;
      best = std::min(best, {cost, pitch});
    }
    return best.second;
  }

  void sing(theory::Pitch pitch, BeatTicks length, double stress, std::string_view treatment) {
    if (!settings_.enabled) return;
    score::Note note = player_.note_for(settings_, {pitch, length, stress});
    note.treatment = treatment;
    player_.play(note, 1, {Role::counter, {}, settings_.range});
    pitch_ = pitch + voices_.last_move();
    was_passing_ = !harmony_.chord_tones().contains(theory::PitchClass(pitch_));
  }

  void play(const Hit& hit, double stress) override {
    const Context context = context_of(hit);
    const theory::Pitch pitch = next_pitch(context);
    const bool echoes = context.echo && std::abs(pitch - pitch_ - *context.echo) <= 1;
    sing(pitch, hit.length, stress, echoes ? "echo" : "");
    tune_pitch_ = context.tune;
  }

  bool moves_with_chords() const override { return true; }
  void play_closing(BeatTicks length) override {
    sing(settings_.range.fold(harmony_.chord_tones().nearest(pitch_)), scaled(length, 1 / settings_.hold),
         0.9, "");
  }

  theory::Pitch pitch_ = (settings_.range.low + settings_.range.high) / 2;
  /// What the tune had under its last note.
  std::optional<theory::Pitch> tune_pitch_;
  bool was_passing_ = false;
  /// How many notes it has played in this rest of the tune.
  std::size_t echoed_ = 0;
};

}  // namespace

// It takes its turn after the tunes, whose plans it needs.
LayerSettings generators::counter() {
  return LayerSettings::of<Counter>(
      "Plays a counter-melody, which moves against the tune and answers it.",
      {.generator = "counter",
       .turn = 1,
       .voices = {.priority = 5, .harmony_fade = seconds(0.15), .needs_chord = true},
       .reverb = percent(25),
       .echo = percent(20),
       .bearing = {.sets_register = true, .sets_groove = true},
       .look = {.height = 48, .reason = "a line against the tune, in {scale}"}});
}

}  // namespace crosstown::composer
