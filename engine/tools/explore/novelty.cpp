#include "explore/novelty.hpp"

#include <fmt/format.h>

namespace crosstown::explore {

Novelty::Novelty(playtest::Trial& trial) : trial_(trial) { trial.music().runtime.add_sink(*this); }

void Novelty::play(const score::Cue& cue) {
  match(
      cue.what,
      [&](const score::SectionChange& change) {
        see(fmt::format("{} to {} by {}", section_, change.name, name_of(change.cause)));
        see(fmt::format("{} to {} from {}", section_, change.name, chord_));
        section_ = change.name;
      },
      [&](const score::SignalHeard& signal) {
        see(fmt::format("{} after {} in {}", signal.name, last_signal_, section_));
        see(fmt::format("{} over {}", signal.name, chord_));
        last_signal_ = signal.name;
      },
      [&](const score::HarmonyChange& change) { chord_ = change.chord ? change.chord->symbol : ""; },
      [&](const score::Note& note) {
        if (players_.emplace(section_, note.layer->index).second)
          see(fmt::format("{} plays in {}", note.layer->name, section_));
      },
      [&](const score::Clip& clip) {
        see(fmt::format("{} {} in {}", clip.name, name_of(clip.step), section_));
      },
      [&](const score::FadeOut& /*end*/) { see(fmt::format("the end in {}", section_)); });
}

void Novelty::look() {
  constexpr double first_step = 0.25;
  constexpr double step = 1.125;
  const double load = trial_.music().sounding.load(trial_.music().now());
  const std::size_t layers = trial_.music().sounding.layers(trial_.music().now(), true).size();
  if (std::exchange(layers_, layers) != layers) see(fmt::format("{} layers in {}", layers, section_));
  for (double& next = loads_.try_emplace(section_, first_step).first->second; next <= load; next *= step)
    see(fmt::format("a load of {:.3f} in {}", next, section_));
}

Traits Novelty::traits() const {
  Traits all = traits_;
  for (const auto& [item, frame] : trial_.coverage().heard())
    all.emplace(fmt::format("{}: {}", name_of(item.first), item.second), SampleRate().time(frame));
  return all;
}

}  // namespace crosstown::explore
