// One sequence a colour group. It steps through the group's destinations on the group's rhythm,
// and each destination lends its place and its load to the note.
#include <cmath>

#include "city/music/generators/pulses.hpp"

namespace crosstown::city {
namespace {

/// Steps through a row of stops, which may grow between steps.
class Walker {
 public:
  Walker() = default;
  explicit Walker(Rng rng) : rng_(rng) {
    for (std::uint64_t& stop : loop_) stop = rng_.next();
  }

  std::size_t next(Walk walk, std::size_t stops) {
    const std::size_t step = steps_++;
    switch (walk) {
      case Walk::forward: return step % stops;
      case Walk::backward: return stops - 1 - step % stops;
      case Walk::ping_pong: return there_and_back(step, stops);
      case Walk::random: return rng_.next() % stops;
      case Walk::mutating: return remembered(step) % stops;
    }
    return 0;
  }

  void keep(State& state) { state("rng loop steps", rng_, loop_, steps_); }

 private:
  /// Chance that repeats becomes a motif, and one change every lap or two keeps it alive.
  std::uint64_t remembered(std::size_t step) {
    std::uint64_t& stop = loop_[step % loop_.size()];
    if (rng_.chance(percent(8))) stop = rng_.next();
    return stop;
  }

  Rng rng_;
  std::array<std::uint64_t, 8> loop_{};
  std::size_t steps_ = 0;
};

class Pulses final : public PulseGenerator {
 public:
  explicit Pulses(const LayerContext& context) : PulseGenerator(context) {
    for (const GroupId group : city_.rhythms.ids())
      sequences_.push_back(
          {group, Rng(seed_, "pulse", group.value), Walker(Rng(seed_, "walk", group.value))});
    clock_.plan_every_bar([this] { schedule_bar(); });
  }

  void keep(State& state) override {
    PulseGenerator::keep(state);
    state("sequences", sequences_);
  }

 private:
  struct Sequence {
    GroupId group;
    Rng rng;
    Walker walker;
    std::optional<theory::Rhythm> rhythm;
    /// Fixes which steps fill in first and which are ornamented, so that a pattern repeats as a motif.
    Seed motif = 0;
    int steps_in_phrase = 0;
    std::optional<theory::Pitch> last_pitch;

    void keep(State& state) {
      state("group rng walker rhythm motif", group, rng, walker, rhythm, motif);
      state("steps_in_phrase last_pitch", steps_in_phrase, last_pitch);
    }
  };

  void schedule_bar() {
    const Bar bar = clock_.bar();
    for (Sequence& sequence : sequences_) {
      const auto& rhythm = city_.rhythms[sequence.group];
      if (std::exchange(sequence.rhythm, rhythm) != rhythm) sequence.motif = sequence.rng.next();
      if (bar.number % 2 == 1) sequence.steps_in_phrase = 0;
      if (!rhythm || !settings_.enabled) continue;
      for (const auto onset : theory::onsets_in(*rhythm, bar))
        at(onset.at, onset.step, step_(sequence.group, onset.step, rhythm->grid()));
    }
  }

  // Strong steps sound first, and the rest fill in as the drive grows.
  void step(GroupId group, BeatTicks length, BeatTicks grid) {
    Sequence& sequence = sequences_.at(group.value);
    const auto& destinations = view_.destinations_of(sequence.group);
    if (destinations.empty()) return;
    const std::size_t stop =
        sequence.walker.next(in_turn(settings_.walks, sequence.group.value), destinations.size());
    const double weight = clock_.weight();
    Rng motif(sequence.motif, "motif", sequence.steps_in_phrase++);
    if (drive_ <= (1 - weight) * motif.uniform(0, 1)) return;

    int rung = in_turn(settings_.rungs, stop);
    if (weight < 1 && motif.chance(settings_.ornament)) rung += motif.chance(percent(50)) ? 1 : -1;
    const theory::Pitch pitch = harmony_.rung_of(sequence.group, rung);
    const double load =
        maths::blend(0.55, 1, maths::progress(static_cast<double>(destinations[stop].requests), 0, 3));
    score::Note note{.layer = layer_,
                     .sound = in_turn(settings_.sounds, sequence.group.value),
                     .length = std::min(clock_.frames(length), clock_.frames(seconds(1))),
                     .pitch = pitch};
    note.gain =
        level() * load * maths::blend(0.55, 1, weight) * register_gain(pitch) * sequence.rng.uniform(0.92, 1);
    note.fade_out = clock_.frames(seconds(0.9));
    note.group = sequence.group;
    note.grid = grid;
    view_.place(note, destinations[stop].at);
    add_expression(note, sequence);
    voices_.play(note, {.voices = settings_.voice_limit});
    sequence.last_pitch = pitch;
  }

  void add_expression(score::Note& note, Sequence& sequence) const {
    note.fade_in = clock_.frames(seconds(std::max(0.002, city_.now_on(settings_.fade_in))));
    note.length = std::max(*note.length, note.fade_in);
    note.vibrato = {5, city_.now_on(settings_.vibrato)};
    note.tremolo = {3 * clock_.tempo().bpm() / 60, city_.now_on(settings_.tremolo)};
    if (const double glide = city_.now_on(settings_.portamento); glide > 0 && sequence.last_pitch)
      note.portamento = {100.0 * (*sequence.last_pitch - *note.pitch), clock_.frames(seconds(glide))};
    if (sequence.rng.chance(share(city_.now_on(settings_.reverse)))) reverse(note);
  }

  // Single pulses get quieter as the city fills, so the whole grows only a little.
  double level() const {
    double groups = 0;
    double stops = 0;
    for (const Sequence& sequence : sequences_) {
      groups += sequence.rhythm ? 1 : 0;
      stops += static_cast<double>(view_.destinations_of(sequence.group).size());
    }
    const double fullness = maths::blend(1, 0.85, maths::progress(stops, 5, 30));
    return maths::blend(0.45, 1, std::sqrt(drive_)) * fullness * 0.85 / std::sqrt(groups + 2);
  }

  std::vector<Sequence> sequences_;
  Action<GroupId, BeatTicks, BeatTicks> step_{clock_, "step", this, &Pulses::step};
};

}  // namespace

LayerSettings generators::pulses() {
  return LayerSettings::of<Pulses>(
      "Gives each colour group a repeating note, which steps through its destinations in its rhythm.",
      pulse_row("pulses"));
}

}  // namespace crosstown::city
