// A soft kit on one rhythm. Each drum takes the onsets that suit it, or those that its gate lets through.
#include "city/music/city_music.hpp"

namespace crosstown::city {
namespace {

struct DrumSettings {
  bool enabled = true;
  bool boom = true;
  bool bap = true;
  bool hat = true;
  Sound boom_sound = &sounds::boom;
  Sound bap_sound = &sounds::bap;
  Sound hat_sound = &sounds::hat;
  /// The shortest that the groups are playing, if empty.
  std::optional<std::vector<theory::Rhythm>> rhythms;
  bool gated = false;
  theory::Gate boom_gate{2, 7};
  theory::Gate bap_gate{1, 4};
  theory::Gate hat_gate{5, 8};
  Share upbeat = percent(20);
  Arc noise;
  int from_week = 2;
  Micros fade_in = seconds(40);

  void keys(auto& key) {
    key("enabled", enabled, "Whether the drums play.");
    key("boom", boom, "Whether the kick drum plays.");
    key("bap", bap, "Whether the snare plays.");
    key("hat", hat, "Whether the hat plays.");
    key("boom_sound", boom_sound, "The sound of the kick drum.");
    key("bap_sound", bap_sound, "The sound of the snare.");
    key("hat_sound", hat_sound, "The sound of the hat.");
    key("rhythms", rhythms,
        "What the kit draws from. With none, it takes the shortest that a group is playing.");
    key("gated", gated,
        "Whether each drum takes the onsets that its gate lets through, in place of those that suit it.");
    key("boom_gate", boom_gate, "The kick drum's gate, as hits and slots.");
    key("bap_gate", bap_gate, "The snare's gate, as hits and slots.");
    key("hat_gate", hat_gate, "The hat's gate, as hits and slots.");
    key("upbeat", upbeat, "The chance of a hat on each upbeat.", any_share);
    key("noise", noise, "How far an onset may stray. It is drawn afresh each day.",
        Range{0, 0.45, "share of a step"});
    key("from_week", from_week, "The game week in which the drums enter.", Range{0, 1000, "from 0"});
    key("fade_in", fade_in, "How long they take to reach their level.", Range{0, 3600});
  }
};

constexpr double hat_pan = 0.35;

class Drums final : public CityGenerator<DrumSettings> {
 public:
  explicit Drums(const LayerContext& context)
      : CityGenerator(context),
        choices_(seed_, "drum rhythm"),
        hands_(seed_, "drums"),
        upbeats_(seed_, "upbeats") {
    clock_.plan_every_bar([this] { schedule_bar(); });
  }

  void on_event(const events::Event& /*event*/) override { is_new_day_ |= view_.is_new_day(); }

  void keep(State& state) override {
    state("choices hands upbeats clean played", choices_, hands_, upbeats_, clean_, played_);
    state("entered_at draws is_new_day steps", entered_at_, draws_, is_new_day_, steps_);
  }

 private:
  void schedule_bar() {
    if (!settings_.enabled || view_.report().week < settings_.from_week) return entered_at_.reset();
    choose_rhythm();
    if (!played_) return;
    // A scenario that takes over comes in as it stands.
    if (!entered_at_)
      entered_at_ = clock_.time() - (clock_.opened_at() > BeatTicks{} && clock_.now() == clock_.opened_at()
                                         ? settings_.fade_in
                                         : Micros{});
    const Bar bar = clock_.bar();
    std::vector<BeatTicks> times;
    for (const auto onset : theory::onsets_in(*played_, bar)) {
      const BeatTicks since = times.empty() ? BeatTicks{-1} : times.back() - bar.start;
      at(onset.at, onset.step, strike_(since, played_->grid()));
      times.push_back(onset.at);
    }
    const std::vector<BeatTicks> pulses = bar.meter.pulses();
    for (std::size_t pulse = 1; pulse < pulses.size(); ++pulse) {
      const BeatTicks upbeat =
          bar.start + pulses[pulse] - std::min(one_beat, pulses[pulse] - pulses[pulse - 1]) / 2;
      if (upbeats_.chance(settings_.upbeat) && std::ranges::count(times, upbeat) == 0)
        at(upbeat, one_beat / 2, strike_upbeat_());
    }
  }

  // Noise is drawn afresh each day, and always from the clean rhythm, so it never adds up.
  void choose_rhythm() {
    const bool is_disowned =
        clean_ && settings_.rhythms && std::ranges::count(*settings_.rhythms, *clean_) == 0;
    const bool redraws = std::exchange(draws_, city_.rhythm_draws) != city_.rhythm_draws || is_disowned;
    if (redraws) clean_ = settings_.rhythms ? choices_.pick(*settings_.rhythms) : shortest_playing();
    if (!clean_ || !(std::exchange(is_new_day_, false) || redraws)) return;
    const Share noise = share(city_.now_on(settings_.noise));
    const theory::Rhythm next = noise == Share{}
                                    ? *clean_
                                    : clean_->cropped(round_up(clock_.bar().meter.length(), clean_->length()))
                                          .with_noise(noise, choices_);
    if (std::exchange(played_, next) != next) voices_.announce(score::RhythmChange{layer_, {}, next});
  }

  std::optional<theory::Rhythm> shortest_playing() const {
    const std::vector<theory::Rhythm> playing = city_.playing_rhythms();
    return playing.empty() ? std::nullopt : std::optional(theory::shortest(playing));
  }

  /// `since` is the place in the bar of the onset before.
  void strike(BeatTicks since, BeatTicks grid) {
    constexpr BeatTicks leeway = one_beat / 8;
    const Bar bar = clock_.bar();
    const BeatTicks place = theory::place_in_common_time(bar, clock_.unswung_now() - bar.start);
    since = theory::place_in_common_time(bar, since);
    const auto takes = [&](double beat) {
      return since < beats(beat) - leeway && place >= beats(beat) - leeway;
    };
    const int step = steps_++;
    const bool booms =
        settings_.gated ? settings_.boom_gate.is_open(step) : since < BeatTicks{} || takes(2.5);
    const bool baps =
        !booms && (settings_.gated ? settings_.bap_gate.is_open(step + 2) : takes(1) || takes(3));
    const bool hats = !settings_.gated || settings_.hat_gate.is_open(step);
    const double accent = maths::blend(0.6, 1, clock_.weight());
    hit(booms && settings_.boom, settings_.boom_sound, 0.42 * accent, 0, grid);
    hit(baps && settings_.bap, settings_.bap_sound, 0.16 * accent, -0.15, grid);
    hit(hats && settings_.hat, settings_.hat_sound, 0.07 * accent, hat_pan, grid);
  }

  // The kit rests while the game does.
  void hit(bool wanted, Sound sound, double gain, double pan, BeatTicks grid) {
    const double touch = hands_.uniform(0.85, 1);
    if (!wanted || !entered_at_ || !view_.is_running()) return;
    const double presence =
        maths::progress(in_seconds(clock_.time() - *entered_at_), 0, in_seconds(settings_.fade_in));
    score::Note note{.layer = layer_, .sound = sound, .length = clock_.frames(seconds(0.4))};
    note.cents = 200 * (touch - 0.925);  // A harder blow is a little brighter.
    note.gain = gain * touch * maths::blend(0.05, 1, presence);
    note.pan = pan;
    note.fade_out = clock_.frames(seconds(0.1));
    note.grid = grid;
    voices_.play(note);
  }

  Rng choices_;
  Rng hands_;
  Rng upbeats_;
  std::optional<theory::Rhythm> clean_;
  std::optional<theory::Rhythm> played_;
  std::optional<Micros> entered_at_;
  int draws_ = -1;
  bool is_new_day_ = false;
  int steps_ = 0;
  Action<BeatTicks, BeatTicks> strike_{clock_, "strike", this, &Drums::strike};
  Action<> strike_upbeat_{clock_, "upbeat",
                          [this] { hit(settings_.hat, settings_.hat_sound, 0.05, hat_pan, one_beat / 2); }};
};

}  // namespace

LayerSettings generators::drums() {
  return LayerSettings::of<Drums>("Plays a soft kit of kick, snare and hat on one rhythm.",
                                  {.generator = "drums",
                                   .voices = {.priority = 2},
                                   .reverb = percent(8),
                                   .bearing = {.sets_groove = true},
                                   .look = {.reason = "a step of the drum rhythm{steps}"}});
}

}  // namespace crosstown::city
