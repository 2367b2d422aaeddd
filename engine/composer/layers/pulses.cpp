// One sequence a colour group. It steps through the group's destinations on the group's rhythm,
// and each destination lends its place and its load to the note.
#include <cmath>

#include "composer/layers/layers.hpp"
#include "composer/occasions.hpp"
#include "core/maths.hpp"

namespace crosstown::composer {
namespace {

/// 1 on the bar line, and less for weaker places in the bar.
double metric_weight(BeatTicks at) {
  if (at % one_bar == BeatTicks{}) return 1;
  if (at % one_beat == BeatTicks{}) return 0.6;
  return at % (one_beat / 2) == BeatTicks{} ? 0.35 : 0.2;
}

class Pulses final : public Part {
 public:
  explicit Pulses(Stage& stage)
      : stage_(stage),
        settings_(stage.settings.pulses),
        watch_(stage, stage.settings.rhythm_changes, Rng(stage.seed, "rhythm occasions"), Phase::rhythm,
               [this](score::HarmonyCause /*cause*/) { redraw_next(); }) {
    for (int index = 0; index < stage.city.group_count(); ++index) {
      sequences_.push_back({{index}, Rng(stage.seed, "pulse", index)});
    }
    stage.agenda.every(
        one_bar, [this] { begin_bar(); }, Phase::rhythm);
  }

  void hear(const events::Event& event) override { watch_.hear(event); }

 private:
  struct Sequence {
    GroupId group;
    Rng rng;
    /// Empty until the group has a destination.
    std::optional<theory::Rhythm> rhythm;
    /// Fixes which steps fill in first, so a sparse pattern repeats as a motif.
    Seed motif = 0;
    std::size_t visits = 0;
  };

  void begin_bar() {
    for (Sequence& sequence : sequences_) {
      if (!sequence.rhythm && !stage_.city.destinations_of(sequence.group).empty()) redraw(sequence);
    }
    // After any redraw that falls on this bar line.
    stage_.agenda.at(stage_.agenda.now(), [this] { schedule_bar(); });
  }

  void schedule_bar() {
    const BeatTicks bar = stage_.agenda.now();
    for (Sequence& sequence : sequences_) {
      if (!sequence.rhythm) continue;
      for (auto onset = sequence.rhythm->first_onset_from(bar); onset.at < bar + one_bar;
           onset = sequence.rhythm->first_onset_from(onset.at + onset.step)) {
        stage_.agenda.at(onset.at, [this, &sequence, onset] { step(sequence, onset.step); });
      }
    }
  }

  void redraw_next() {
    for (std::size_t tried = 0; tried < sequences_.size(); ++tried) {
      Sequence& sequence = sequences_[redraws_++ % sequences_.size()];
      if (sequence.rhythm) return redraw(sequence);
    }
  }

  void redraw(Sequence& sequence) {
    sequence.rhythm = sequence.rng.pick(stage_.settings.rhythms);
    sequence.motif = sequence.rng.next();
    stage_.performer.announce(score::RhythmChange{score::Layer::pulse, sequence.group, *sequence.rhythm});
  }

  // Strong steps sound first, and the rest fill in as the drive grows.
  bool is_open(const Sequence& sequence, double weight) const {
    const BeatTicks place = stage_.agenda.now() % (one_bar * 2);
    const double threshold = (1 - weight) * Rng(sequence.motif, "motif", place.count).uniform(0, 1);
    return stage_.drive > threshold;
  }

  void step(Sequence& sequence, BeatTicks length) {
    static constexpr std::array rungs{0, 1, -1, 2};
    const auto& destinations = stage_.city.destinations_of(sequence.group);
    const std::size_t visit = sequence.visits++ % destinations.size();
    const double weight = metric_weight(stage_.agenda.now());
    if (!is_open(sequence, weight)) return;

    const theory::Pitch pitch =
        stage_.harmony.climb(stage_.harmony.window()[sequence.group.value], rungs[visit % rungs.size()]);
    const double load =
        maths::blend(0.55, 1, maths::progress(static_cast<double>(destinations[visit].requests), 0, 3));
    score::Note note{.layer = score::Layer::pulse,
                     .sound = settings_.sounds[sequence.group.value % settings_.sounds.size()],
                     .length = std::min(stage_.frames(length), stage_.frames(seconds(1))),
                     .pitch = pitch};
    note.gain = level() * load * maths::blend(0.6, 1, weight) * maths::exp2((66 - pitch) / 36.0) *
                sequence.rng.uniform(0.9, 1);
    note.pan = 0.8 * stage_.city.across(destinations[visit].at);
    note.fade_in = stage_.frames(seconds(0.002));
    note.fade_out = stage_.frames(seconds(0.9));
    note.group = sequence.group;
    note.grid = sequence.rhythm->grid();
    stage_.performer.play(note);
  }

  // Single pulses get quieter as more groups play, so the whole grows only a little.
  double level() const {
    const auto playing =
        std::ranges::count_if(sequences_, [](const Sequence& one) { return one.rhythm.has_value(); });
    return maths::blend(0.4, 1, std::sqrt(stage_.drive)) * 1.1 / std::sqrt(static_cast<double>(playing) + 2);
  }

  Stage& stage_;
  const PulseSettings& settings_;
  OccasionWatch watch_;
  std::vector<Sequence> sequences_;
  std::size_t redraws_ = 0;
};

}  // namespace

std::unique_ptr<Part> make_pulses(Stage& stage) { return std::make_unique<Pulses>(stage); }

}  // namespace crosstown::composer
