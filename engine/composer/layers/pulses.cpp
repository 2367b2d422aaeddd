// One sequence a colour group. It steps through the group's destinations on the group's rhythm,
// and each destination lends its place and its load to the note.
#include <cmath>

#include "composer/layers/layers.hpp"
#include "composer/layers/walker.hpp"

namespace crosstown::composer {
namespace {

class Pulses final : public Part {
 public:
  explicit Pulses(Stage& stage) : stage_(stage), settings_(stage.settings.pulses) {
    for (const GroupId group : stage.rhythms.ids())
      sequences_.push_back(
          {group, Rng(stage.seed, "pulse", group.value), Walker(Rng(stage.seed, "walk", group.value))});
    stage.agenda.every(one_bar, [this] { schedule_bar(); });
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
  };

  void schedule_bar() {
    for (Sequence& sequence : sequences_) {
      const auto& rhythm = stage_.rhythms[sequence.group];
      if (std::exchange(sequence.rhythm, rhythm) != rhythm) sequence.motif = sequence.rng.next();
      if (stage_.agenda.now() % (one_bar * 2) == BeatTicks{}) sequence.steps_in_phrase = 0;
      if (!rhythm || !settings_.enabled) continue;
      for (const auto onset : rhythm->onsets_between(stage_.agenda.now(), stage_.agenda.now() + one_bar))
        stage_.agenda.at(
            onset.at, [this, &sequence, onset, grid = rhythm->grid()] { step(sequence, onset.step, grid); });
    }
  }

  // Strong steps sound first, and the rest fill in as the drive grows.
  void step(Sequence& sequence, BeatTicks length, BeatTicks grid) {
    const auto& destinations = stage_.city.destinations_of(sequence.group);
    const std::size_t stop =
        sequence.walker.next(in_turn(settings_.walks, sequence.group.value), destinations.size());
    const double weight = metric_weight(stage_.agenda.now());
    Rng motif(sequence.motif, "motif", sequence.steps_in_phrase++);
    if (stage_.drive <= (1 - weight) * motif.uniform(0, 1)) return;

    int rung = in_turn(settings_.rungs, stop);
    if (weight < 1 && motif.chance(settings_.ornament)) rung += motif.chance(percent(50)) ? 1 : -1;
    const theory::Pitch pitch = stage_.harmony.rung_of(sequence.group, rung);
    const double load =
        maths::blend(0.55, 1, maths::progress(static_cast<double>(destinations[stop].requests), 0, 3));
    score::Note note{.layer = score::Layer::pulse,
                     .sound = in_turn(settings_.sounds, sequence.group.value),
                     .length = std::min(stage_.frames(length), stage_.frames(seconds(1))),
                     .pitch = pitch};
    note.gain =
        level() * load * maths::blend(0.55, 1, weight) * register_gain(pitch) * sequence.rng.uniform(0.92, 1);
    note.fade_out = stage_.frames(seconds(0.9));
    note.group = sequence.group;
    note.grid = grid;
    stage_.place(note, destinations[stop].at);
    add_expression(note, sequence);
    stage_.performer.play(note, {settings_.voice_limit});
    sequence.last_pitch = pitch;
  }

  void add_expression(score::Note& note, Sequence& sequence) const {
    note.fade_in = stage_.frames(seconds(std::max(0.002, stage_.now_on(settings_.fade_in))));
    note.length = std::max(*note.length, note.fade_in);
    note.vibrato = {5, stage_.now_on(settings_.vibrato)};
    note.tremolo = {3 * stage_.settings.tempo.bpm() / 60, stage_.now_on(settings_.tremolo)};
    if (const double glide = stage_.now_on(settings_.portamento); glide > 0 && sequence.last_pitch)
      note.portamento = {100.0 * (*sequence.last_pitch - *note.pitch), stage_.frames(seconds(glide))};
    if (sequence.rng.chance(share(stage_.now_on(settings_.reverse)))) reverse(note);
  }

  // Single pulses get quieter as the city fills, so the whole grows only a little.
  double level() const {
    double groups = 0;
    double stops = 0;
    for (const Sequence& sequence : sequences_) {
      groups += sequence.rhythm ? 1 : 0;
      stops += static_cast<double>(stage_.city.destinations_of(sequence.group).size());
    }
    const double fullness = maths::blend(1, 0.85, maths::progress(stops, 5, 30));
    return maths::blend(0.45, 1, std::sqrt(stage_.drive)) * fullness * 0.85 / std::sqrt(groups + 2);
  }

  Stage& stage_;
  const PulseSettings& settings_;
  std::vector<Sequence> sequences_;
};

}  // namespace

std::unique_ptr<Part> make_pulses(Stage& stage) { return std::make_unique<Pulses>(stage); }

}  // namespace crosstown::composer
