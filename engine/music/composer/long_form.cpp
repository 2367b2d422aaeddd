#include "composer/long_form.hpp"

#include <algorithm>

#include "core/maths.hpp"

namespace crosstown::composer {

namespace {

std::int64_t bars_a_step(const Settings& settings) {
  std::int64_t bars =
      settings.is_led_by(progression_source) ? settings.progression.bars_a_lap(settings.meter) : 1;
  for (const LayerSettings& layer : settings.layers) {
    const LayerTraits traits = layer.traits();
    for (const NameInUse& name : traits.is_enabled ? traits.phrases : std::span<const NameInUse>()) {
      const SharedPhrase phrase = settings.phrases.find(name.name);
      if (phrase)
        bars = std::max(bars, round_up(phrase->length, settings.meter.length()) / settings.meter.length());
    }
  }
  return (bars + settings.phrase_bars - 1) / settings.phrase_bars * settings.phrase_bars;
}

int steps_a_wave(const Stage& stage, const Settings& settings, Seed seed) {
  constexpr std::int64_t fewest = 4;
  const double step = in_beats(settings.meter.length() * stage.bars) * 60 / settings.tempo.bpm();
  const double wave =
      in_seconds(*settings.long_form.wave) * Rng(seed, "length of wave", stage.wave).uniform(0.8, 1.2);
  return static_cast<int>(std::max(fewest, nearest_whole(wave / step)));
}

/// The shape of one wave.
class Wave {
 public:
  Wave(const Stage& stage, const LongFormKeys& keys, Seed seed)
      : rng_(seed, "wave", stage.wave),
        last_(stage.steps - 1),
        peak_(std::clamp(static_cast<int>(nearest_whole(last_ * rng_.uniform(0.55, 0.75))), 2, last_ - 1)),
        low_(rng_.uniform(0.35, 0.55)),
        high_(rng_.uniform(0.85, 1)),
        ending_(rng_.chance(percent(50)) ? Episode::solo : Episode::rest),
        // The first wave stays at home, so that there is a home to leave.
        first_key_(stage.wave == 0 ? theory::Relation::home : rng_.pick(keys.visits)),
        second_key_(stage.wave == 0 ? theory::Relation::home : rng_.pick(keys.visits)),
        leads_(rng_.next()),
        first_to_pass_(stage.wave == 0 ? peak_ : 1) {}

  /// It passes over no episode that has only one step.
  int step_after(int step, int stride) const {
    if (step == 0 || step == last_) return step + 1;
    return std::min(step + stride, step < peak_ ? peak_ : last_);
  }

  Episode episode_at(int step) const {
    if (step == 0) return Episode::theme;
    if (step == last_) return ending_;
    if (step < peak_) return step == 1 ? Episode::departure : Episode::rise;
    return step == peak_ ? Episode::climax : Episode::ebb;
  }

  double tension_at(int step) const {
    if (step == 0) return usual_tension;
    if (step >= last_) return ending_ == Episode::solo ? 0.1 : 0.25;
    if (step <= peak_) return maths::blend(low_, high_, maths::progress(step, 1, peak_));
    return maths::blend(high_, 0.25, maths::progress(step, peak_, last_));
  }

  // The way home needs a band to play its pivot, so it comes before a solo.
  theory::Relation key_at(int step) const {
    if (step < std::max(2, peak_ / 2) || episode_at(step) == Episode::solo) return theory::Relation::home;
    return step < peak_ ? first_key_ : second_key_;
  }

  // The theme and the climax are the first lead's, as is all that comes before them in the first wave.
  // Another keeps the tune for up to two steps.
  int lead_at(int step) const {
    Rng rng(leads_, "lead", (step + 1) / 2);
    const bool passes = step >= first_to_pass_ && step != peak_ && episode_at(step) != Episode::rest &&
                        rng.chance(percent(45));
    return passes ? rng.between(1, 60) : 0;
  }

 private:
  Rng rng_;
  int last_;
  int peak_;
  double low_;
  double high_;
  Episode ending_;
  theory::Relation first_key_;
  theory::Relation second_key_;
  Seed leads_;
  int first_to_pass_;
};

Stage next_step(Stage stage, const Settings& settings, Seed seed) {
  constexpr int most_waits = 4;
  if (stage.is(Episode::theme) && !stage.has_had_lead && first_lead(settings) != nullptr &&
      stage.waits++ < most_waits)
    return stage;
  // Where a later section has longer steps than the wave was laid out for, it takes several at a time.
  const auto stride =
      static_cast<int>(nearest_whole(static_cast<double>(stage.steps) / steps_a_wave(stage, settings, seed)));
  if (stage.steps > 0)
    stage.step = Wave(stage, settings.long_form, seed).step_after(stage.step, std::max(1, stride));
  if (stage.step >= stage.steps) {
    stage = {.wave = stage.wave + 1, .began_at = stage.began_at, .bars = stage.bars};
    stage.steps = steps_a_wave(stage, settings, seed);
  }
  const Wave wave(stage, settings.long_form, seed);
  stage.episode = wave.episode_at(stage.step);
  stage.tension = wave.tension_at(stage.step);
  const bool moves = stage.episode != Episode::theme && stage.episode != Episode::climax;
  stage.goal = moves ? wave.tension_at(stage.step + 1) : stage.tension;
  stage.key = wave.key_at(stage.step);
  stage.lead = wave.lead_at(stage.step);
  return stage;
}

struct StepLine final : score::Annotation {
  Stage stage;
  std::string lead;

  void write(JsonLine& line) const override {
    line.field("name", stage.episode).field("wave", stage.wave + 1);
    line.field("tension", static_cast<double>(nearest_whole(stage.tension * 100)) / 100);
    if (!lead.empty()) line.field("lead", lead);
  }
};

}  // namespace

double Stage::tension_in(const FormPlace& place) const {
  return maths::blend(
      tension, goal,
      maths::progress(static_cast<double>(place.count - began_at), 0, static_cast<double>(bars)));
}

// A section that cuts in early does not hurry it, and a loop of bars holds it still.
Stage Stage::in(const FormPlace& place, const Settings& settings, Seed seed, bool is_on_bar_line) const {
  if (!settings.long_form.wave) return {.wave = wave};
  Stage next = *this;
  next.bars = bars_a_step(settings);
  const bool is_due = is_on_bar_line && place.laps < 2 && place.bar_in_section % next.bars == 0 &&
                      2 * (place.count - began_at) >= std::min(bars, next.bars);
  if (steps > 0 && !is_due) return next;
  next.began_at = place.count;
  return next_step(next, settings, seed);
}

const LayerSettings* first_lead(const Settings& settings) {
  if (!settings.long_form.leads.empty()) return settings.layers.find(settings.long_form.leads.front().name);
  const auto found = std::ranges::find_if(settings.layers, [](const LayerSettings& layer) {
    const LayerTraits traits = layer.traits();
    return traits.is_enabled && traits.plays_phrases &&
           (!traits.phrases.empty() || layer.row->generator == "melody");
  });
  return found != settings.layers.end() ? &*found : nullptr;
}

const LayerSettings* deputy_lead(const Stage& stage, const Settings& settings) {
  const std::vector<NameInUse>& names = settings.long_form.leads;
  if (stage.lead == 0 || names.size() < 2) return nullptr;
  std::vector<const LayerSettings*> able;
  for (const NameInUse& name : names) {
    const LayerSettings* const layer = settings.layers.find(name.name);
    if (layer != nullptr && layer->traits().is_enabled && layer->traits().plays_phrases)
      able.push_back(layer);
  }
  if (able.size() < 2 || able.front() != first_lead(settings) || able.front()->traits().phrases.empty())
    return nullptr;
  return able[1 + stage.lead % (able.size() - 1)];
}

score::Remark remark_on(const Stage& stage, const LayerSettings* deputy) {
  const auto line = std::make_shared<StepLine>();
  line->stage = stage;
  if (deputy != nullptr) line->lead = deputy->row->name;
  return {"episode", line};
}

}  // namespace crosstown::composer
