// A soft kit on one rhythm. Each drum takes the onsets that suit it, or those that its gate lets through.
#include "composer/layers/layers.hpp"

namespace crosstown::composer {
namespace {

class Drums final : public Part {
 public:
  explicit Drums(Stage& stage)
      : stage_(stage),
        settings_(stage.settings.drums),
        choices_(stage.seed, "drum rhythm"),
        hands_(stage.seed, "drums"),
        upbeats_(stage.seed, "upbeats") {
    stage.agenda.every(one_bar, [this] { schedule_bar(); });
    stage.on_rhythm.emplace_back([this] { is_stale_ = true; });
  }

  void hear(const events::Event& /*event*/) override { is_new_day_ |= stage_.city.is_new_day(); }

 private:
  void schedule_bar() {
    if (!settings_.enabled || stage_.city.report().week < settings_.from_week) return entered_at_.reset();
    choose_rhythm();
    if (!played_) return;
    if (!entered_at_) entered_at_ = stage_.time();
    const BeatTicks bar = stage_.agenda.now();
    std::vector<BeatTicks> times;
    for (const auto onset : played_->onsets_between(bar, bar + one_bar)) {
      const BeatTicks since = times.empty() ? BeatTicks{-1} : times.back() - bar;
      stage_.agenda.at(onset.at, [this, since, grid = played_->grid()] { strike(since, grid); });
      times.push_back(onset.at);
    }
    for (BeatTicks upbeat = bar + one_beat / 2; upbeat < bar + one_bar; upbeat += one_beat) {
      if (upbeats_.chance(settings_.upbeat) && std::ranges::count(times, upbeat) == 0)
        stage_.agenda.at(upbeat, [this] { hit(settings_.hat, Sound::hat, 0.05, one_beat / 2); });
    }
  }

  // Noise is drawn afresh each day, and always from the clean rhythm, so it never adds up.
  void choose_rhythm() {
    const bool is_disowned =
        clean_ && settings_.rhythms && std::ranges::count(*settings_.rhythms, *clean_) == 0;
    const bool redraws = std::exchange(is_stale_, false) || is_disowned;
    if (redraws) clean_ = settings_.rhythms ? choices_.pick(*settings_.rhythms) : shortest_playing();
    if (!clean_ || !(std::exchange(is_new_day_, false) || redraws)) return;
    const Share noise = share(stage_.now_on(settings_.noise));
    const theory::Rhythm next =
        noise == Share{} ? *clean_
                         : clean_->cropped(round_up(one_bar, clean_->length())).with_noise(noise, choices_);
    if (std::exchange(played_, next) != next)
      stage_.performer.announce(score::RhythmChange{score::Layer::drum, {}, next});
  }

  std::optional<theory::Rhythm> shortest_playing() const {
    std::vector<theory::Rhythm> playing;
    for (const auto& rhythm : stage_.rhythms) {
      if (rhythm) playing.push_back(*rhythm);
    }
    return playing.empty() ? std::nullopt : std::optional(theory::shortest(playing));
  }

  /// `since` is the place in the bar of the onset before.
  void strike(BeatTicks since, BeatTicks grid) {
    constexpr BeatTicks leeway = one_beat / 8;
    const BeatTicks place = stage_.agenda.now() % one_bar;
    const auto takes = [&](double beat) {
      return since < beats(beat) - leeway && place >= beats(beat) - leeway;
    };
    const int step = steps_++;
    const bool booms =
        settings_.gated ? settings_.boom_gate.is_open(step) : since < BeatTicks{} || takes(2.5);
    const bool baps =
        !booms && (settings_.gated ? settings_.bap_gate.is_open(step + 2) : takes(1) || takes(3));
    const bool hats = !settings_.gated || settings_.hat_gate.is_open(step);
    const double accent = maths::blend(0.6, 1, metric_weight(place));
    hit(booms && settings_.boom, Sound::boom, 0.42 * accent, grid);
    hit(baps && settings_.bap, Sound::bap, 0.16 * accent, grid);
    hit(hats && settings_.hat, Sound::hat, 0.07 * accent, grid);
  }

  // The kit rests while the game does.
  void hit(bool wanted, Sound sound, double gain, BeatTicks grid) {
    const double touch = hands_.uniform(0.85, 1);
    if (!wanted || !entered_at_ || !stage_.city.is_running()) return;
    const double presence =
        maths::progress(in_seconds(stage_.time() - *entered_at_), 0, in_seconds(settings_.fade_in));
    score::Note note{.layer = score::Layer::drum, .sound = sound, .length = stage_.frames(seconds(0.4))};
    note.cents = 200 * (touch - 0.925);  // A harder blow is a little brighter.
    note.gain = gain * touch * maths::blend(0.05, 1, presence);
    note.pan = sound == Sound::hat ? 0.35 : (sound == Sound::bap ? -0.15 : 0);
    note.fade_out = stage_.frames(seconds(0.1));
    note.grid = grid;
    stage_.performer.play(note);
  }

  Stage& stage_;
  const DrumSettings& settings_;
  Rng choices_;
  Rng hands_;
  Rng upbeats_;
  std::optional<theory::Rhythm> clean_;
  std::optional<theory::Rhythm> played_;
  std::optional<Micros> entered_at_;
  bool is_stale_ = true;
  bool is_new_day_ = false;
  int steps_ = 0;
};

}  // namespace

std::unique_ptr<Part> make_drums(Stage& stage) { return std::make_unique<Drums>(stage); }

}  // namespace crosstown::composer
