#include "synth/automation.hpp"

#include "core/types.hpp"

namespace crosstown::synth {

void Automation::plan(Frames start, std::span<MixControls> periods) {
  auto next = scheduled_.begin();
  for (MixControls& controls : periods) {
    start += Frames{dsp::period_frames};
    for (; next != scheduled_.end() && next->first < start; ++next) apply(next->first, next->second);
    controls = advance();
  }
  scheduled_.erase(scheduled_.begin(), next);
}

void Automation::apply(Frames at, const Change& change) {
  match(
      change,
      [&](const score::Effects& effects) {
        const Frames sweep = at == Frames{} ? Frames{} : rate_.frames(seconds(0.4));
        low_pass_.move_to(effects.low_pass_hertz, sweep);
        high_pass_.move_to(effects.high_pass_hertz, sweep);
        echo_.move_to(static_cast<float>(effects.echo), sweep * 3);
      },
      [&](const score::Bend& bend) {
        const Frames away = bend.length / 3;
        bend_cents_.move_to(static_cast<float>(bend.cents), away);
        bend_turns_in_ = dsp::periods_in(away);
        bend_return_ = bend.length - away;
      },
      [&](const score::Pause& pause) {
        presence_.move_to(0, pause_fade_ = pause.fade);
        pause_lifts_in_ = dsp::periods_in(pause.fade * 2);
      },
      [&](const score::FadeOut& fade) { level_.move_to(0, fade.length); });
}

MixControls Automation::advance() {
  constexpr double smoothing_seconds = 0.03;
  low_pass_.advance();
  high_pass_.advance();
  echo_.advance();
  level_.advance();
  bend_cents_.advance();
  presence_.advance();
  if (pause_lifts_in_ > 0 && --pause_lifts_in_ == 0) presence_.move_to(1, pause_fade_);
  if (bend_turns_in_ > 0 && --bend_turns_in_ == 0) bend_cents_.move_to(0, bend_return_);
  heard_cents_ = maths::blend(heard_cents_, bend_cents_.value(),
                              dsp::period_frames / (smoothing_seconds * static_cast<double>(rate_.hertz)));
  if (std::abs(heard_cents_) < 1e-3) heard_cents_ = 0;
  return {heard_cents_ == 0 ? 1 : maths::cents_to_ratio(heard_cents_),
          dsp::FadingFilter::low_pass_at(low_pass_.value()),
          dsp::FadingFilter::high_pass_at(high_pass_.value()), echo_.value(),
          maths::ease(level_.value()) * maths::ease(presence_.value())};
}

}  // namespace crosstown::synth
